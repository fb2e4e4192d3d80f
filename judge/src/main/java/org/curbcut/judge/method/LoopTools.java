package org.curbcut.judge.method;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.curbcut.core.Json;
import org.curbcut.judge.verdict.SubmittedVerdict;
import org.curbcut.probes.inspect.ToolSpec;

/** The two tools that the loop serves itself. */
final class LoopTools {
  static final String READ_MORE = "read_more";
  static final List<ToolSpec> ALL =
      List.of(spec(READ_MORE, readMore()), spec(SubmittedVerdict.TOOL, SubmittedVerdict.schema()));

  private LoopTools() {}

  static boolean has(String tool) {
    return ALL.stream().anyMatch(spec -> spec.name().equals(tool));
  }

  private static ObjectNode readMore() {
    ObjectNode schema =
        Json.MAPPER
            .createObjectNode()
            .put("type", "object")
            .put("description", "Gives the next part of a step's output.");
    schema.putObject("properties").putObject("step").put("type", "integer");
    schema.putArray("required").add("step");
    return schema;
  }

  /** A tool from a schema that holds its description. */
  static ToolSpec spec(String name, JsonNode schema) {
    ObjectNode parameters = schema.deepCopy();
    return new ToolSpec(name, parameters.remove("description").asText(), parameters, false);
  }
}
