package org.curbcut.probes.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Element;

/** The arguments of one call, checked against the tool's parameters. */
record ToolArguments(Map<String, List<String>> values) {
  private static final int MAX_LENGTH = 2000;
  private static final int MAX_ENTRIES = 50;

  /** Forgives what has one plain reading: a null or empty optional, or one string for a list. */
  static ToolArguments check(String tool, List<Tool.Parameter> parameters, JsonNode given) {
    List<String> names = parameters.stream().map(Tool.Parameter::name).toList();
    String usage =
        names.isEmpty()
            ? tool + " takes no arguments."
            : tool + " takes: " + String.join(", ", names) + ".";
    if (!given.isObject() && !given.isNull() && !given.isMissingNode()) {
      throw new ToolRefusal("The arguments must be a JSON object. " + usage);
    }
    for (Map.Entry<String, JsonNode> field : given.properties()) {
      if (!names.contains(field.getKey()) && !field.getValue().isNull()) {
        throw new ToolRefusal("There is no argument '%s'. %s".formatted(field.getKey(), usage));
      }
    }
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (Tool.Parameter parameter : parameters) {
      List<String> value = read(parameter, given.path(parameter.name()));
      if (value.isEmpty() && parameter.required()) {
        throw new ToolRefusal(
            "%s needs '%s': %s".formatted(tool, parameter.name(), parameter.description()));
      }
      values.put(parameter.name(), value);
    }
    return new ToolArguments(values);
  }

  private static List<String> read(Tool.Parameter parameter, JsonNode value) {
    if (value.isMissingNode() || value.isNull() || "".equals(value.textValue())) {
      return List.of();
    }
    if (parameter.type() == Tool.Type.NUMBER) {
      if (!value.asText().matches("-?\\d{1,9}(\\.\\d+)?")) {
        throw new ToolRefusal(
            "'%s' must be a number of at most 9 digits.".formatted(parameter.name()));
      }
      return List.of(value.asText());
    }
    boolean list = parameter.type() == Tool.Type.ARRAY;
    List<JsonNode> entries =
        list && value.isArray() ? value.valueStream().toList() : List.of(value);
    if (entries.size() > MAX_ENTRIES
        || !entries.stream().allMatch(e -> e.isTextual() && e.asText().length() <= MAX_LENGTH)) {
      throw new ToolRefusal(
          "'%s' must be %s of at most %d characters."
              .formatted(
                  parameter.name(),
                  list ? "a list of up to " + MAX_ENTRIES + " strings" : "a string",
                  MAX_LENGTH));
    }
    return entries.stream().map(JsonNode::asText).toList();
  }

  List<String> list(String name) {
    return values.getOrDefault(name, List.of());
  }

  Optional<String> optional(String name) {
    return list(name).stream().findFirst();
  }

  String text(String name) {
    return optional(name).orElseThrow();
  }

  /** A number, or {@code otherwise} if it was left out. Refuses one outside the bounds. */
  double number(String name, double otherwise, int least, int most) {
    double value = optional(name).map(Double::valueOf).orElse(otherwise);
    if (value < least || value > most) {
      throw new ToolRefusal("'%s' must be from %d to %d.".formatted(name, least, most));
    }
    return value;
  }

  /** The first matches of the selector, or the root if it was left out. Refuses if none. */
  List<Element> matches(Tab tab, int limit) {
    return matches(tab, optional("selector").orElse(":root"), limit);
  }

  static List<Element> matches(Tab tab, String selector, int limit) {
    List<Element> matches = tab.find(selector, limit);
    if (matches.isEmpty()) {
      throw new ToolRefusal(
          "No element matches '%s'. query_elements lists what is there; use >>> to step into a frame or shadow root."
              .formatted(selector));
    }
    return matches;
  }
}
