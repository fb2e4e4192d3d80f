package org.curbcut.probes.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.Json;
import org.curbcut.probes.inspect.ToolSpec;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.ReadingProbe;

/** Every tool and probe by name, in the fixed order that keeps prompt caches warm. */
final class Toolbox {
  private final List<Tool> tools =
      Stream.of(ReadingTools.all(), ActingTools.all(), MovingTools.all(), MediaTools.all())
          .flatMap(List::stream)
          .toList();
  private final List<Probe> probes =
      Stream.concat(
              Probes.all().stream(),
              Stream.of(new PageView(tool("get_accessibility_tree"), tool("screenshot"))))
          .toList();

  List<ToolSpec> specs() {
    return Stream.concat(
            tools.stream()
                .map(
                    t ->
                        new ToolSpec(
                            t.name(),
                            t.description(),
                            schema(t.parameters()),
                            false,
                            t.effect() != Tool.Effect.READS)),
            probes.stream()
                .map(
                    p ->
                        new ToolSpec(
                            p.name(),
                            p.description(),
                            schema(List.of()),
                            true,
                            !(p instanceof ReadingProbe) || p instanceof PageView)))
        .toList();
  }

  Optional<Probe> probe(String name) {
    return probes.stream().filter(probe -> probe.name().equals(name)).findFirst();
  }

  Tool tool(String name) {
    return tools.stream()
        .filter(tool -> tool.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ToolRefusal(
                    "There is no tool '%s'. The tools are: %s."
                        .formatted(
                            name,
                            specs().stream()
                                .map(ToolSpec::name)
                                .collect(Collectors.joining(", ")))));
  }

  private static JsonNode schema(List<Tool.Parameter> parameters) {
    ObjectNode schema = Json.MAPPER.createObjectNode().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    for (Tool.Parameter parameter : parameters) {
      ObjectNode property =
          properties
              .putObject(parameter.name())
              .put("type", parameter.type().name().toLowerCase(Locale.ROOT))
              .put("description", parameter.description());
      if (parameter.type() == Tool.Type.ARRAY) {
        property.putObject("items").put("type", "string");
      }
      if (parameter.required()) {
        required.add(parameter.name());
      }
    }
    return schema.put("additionalProperties", false);
  }
}
