package org.curbcut.probes.tool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.curbcut.browser.AxNode;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.jspecify.annotations.Nullable;

/** Makes the items of tools, which state facts and judge nothing. */
final class Notes {
  private Notes() {}

  static Item of(Element element, String check, String message, Map<String, Object> facts) {
    return new Item(Item.Kind.NOTE, element, List.of(), check, message, null, facts, null);
  }

  /** Role, name and state, less what is empty. */
  static Map<String, Object> facts(@Nullable AxNode node) {
    Map<String, Object> facts = new LinkedHashMap<>();
    if (node != null) {
      facts.put("name_from", node.nameSource());
      facts.put("description", node.description());
      facts.put("value", node.value());
      facts.put(node.ignored() ? "ignored_because" : "state", states(node));
      facts.values().removeIf(""::equals);
    }
    return facts;
  }

  /** Such as {@code button "Save"}. */
  static String label(@Nullable AxNode node) {
    if (node != null && node.states().containsKey("uninteresting")) {
      return "no role of its own";
    }
    if (node == null || node.ignored()) {
      return "not in the accessibility tree";
    }
    return node.role()
        + (node.name().isEmpty() ? " with no name" : " " + Json.compact(node.name()));
  }

  /** The states that tell something; {@code false} does only where absence means another thing. */
  static String states(AxNode node) {
    return node.states().entrySet().stream()
        .filter(state -> !state.getKey().matches("url|uninteresting|settable|editable|labelledby"))
        .filter(
            state ->
                !state.getValue().equals("false")
                    || state.getKey().matches("checked|expanded|pressed|selected"))
        .map(s -> s.getValue().equals("true") ? s.getKey() : s.getKey() + "=" + s.getValue())
        .collect(Collectors.joining(" "));
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  static List<String> selectors(List<Element> elements) {
    return elements.stream().map(Element::selector).toList();
  }
}
