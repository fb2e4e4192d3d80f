package org.curbcut.server.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.curbcut.core.InputException;
import org.curbcut.core.Texts;
import org.curbcut.probes.inspect.ToolSpec;

/**
 * The arguments of a call to one of the session's own tools. Wrong ones throw {@link
 * InputException}.
 */
record CallArguments(JsonNode given) {

  static CallArguments checked(ToolSpec tool, JsonNode given) {
    JsonNode known = tool.parameters().path("properties");
    given
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (!known.has(name)) {
                throw new InputException(
                    "%s has no argument '%s'. There are: %s."
                        .formatted(
                            tool.name(),
                            Texts.cut(name, 40),
                            known
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .collect(Collectors.joining(", "))));
              }
            });
    return new CallArguments(given);
  }

  String text(String name) {
    return optional(name).orElseThrow(() -> new InputException(name + " is required."));
  }

  Optional<String> optional(String name) {
    return given.hasNonNull(name)
        ? Optional.of(string(name, given.path(name))).filter(text -> !text.isEmpty())
        : Optional.empty();
  }

  /** One string counts as a list of one. */
  List<String> list(String name) {
    JsonNode value = given.path(name);
    return value.isArray()
        ? value.valueStream().map(each -> string(name, each)).toList()
        : optional(name).stream().toList();
  }

  private static String string(String name, JsonNode value) {
    if (!value.isTextual() || value.asText().indexOf('\0') >= 0) {
      throw new InputException(name + " must be text.");
    }
    return value.asText();
  }
}
