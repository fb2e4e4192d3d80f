package org.curbcut.probes.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.AxNode;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.tool.Tool.Parameter;
import org.jspecify.annotations.Nullable;

/** The tools that leave the page as it is. */
final class ReadingTools {
  static final Script SCRIPT = Script.of(ReadingTools.class, "tool/reading");

  private static final int MAX_ELEMENTS = 500;
  private static final int MAX_DETAILED = 50;
  private static final Parameter PROPERTIES =
      new Parameter(
          "properties", Tool.Type.ARRAY, false, "CSS property names. Omit for a usual set.");

  private static final Parameter AREA =
      new Parameter("area", Tool.Type.STRING, false, "'viewport' for only what is on screen now.");

  private ReadingTools() {}

  static List<Tool> all() {
    return List.of(
        tool(
            "query_elements",
            "Lists the elements that match, each with its role, name, state and box.",
            ReadingTools::query,
            Parameter.SELECTOR),
        tool(
            "get_dom",
            "Returns the current markup, with frames and shadow roots, without scripts and styles.",
            Outlines::dom,
            Parameter.SCOPE),
        tool(
            "get_accessibility_tree",
            "Returns what assistive technology is told: roles, names, states and text, in order.",
            Outlines::accessibilityTree,
            Parameter.SCOPE),
        tool(
            "get_computed_style",
            "Returns computed CSS of the elements that match, and of their ::before and ::after.",
            ReadingTools::style,
            Parameter.SELECTOR,
            PROPERTIES),
        tool(
            "get_event_listeners",
            "Lists the event listeners of the elements that match, and those of their ancestors.",
            ReadingTools::listeners,
            Parameter.SELECTOR),
        tool(
            "screenshot",
            "Shows the first element that matches, or the page, as it looks now.",
            Screenshots::take,
            Parameter.SCOPE,
            AREA),
        tool(
            "get_source",
            "Returns the page's HTML as it was saved, before any script ran, with line numbers.",
            Outlines::source,
            new Parameter("from_line", Tool.Type.NUMBER, false, "The first line. Omit for 1.")),
        tool(
            "preview_link",
            "Shows the title, headings and first screen of the saved page that a link leads to.",
            LinkPreview::of,
            Parameter.SELECTOR));
  }

  private static Tool tool(
      String name,
      String description,
      BiFunction<Tab, ToolArguments, Observation> body,
      Parameter... parameters) {
    return new Tool(name, description, List.of(parameters), Tool.Effect.READS, body);
  }

  /** No match is an answer here, not a mistake. */
  private static Observation query(Tab tab, ToolArguments arguments) {
    List<Element> matches = tab.find(arguments.text("selector"), MAX_ELEMENTS + 1);
    List<String> selectors = Notes.selectors(matches);
    Map<String, AxNode> nodes = tab.accessibility(selectors);
    Map<String, JsonNode> layout = bySelector(tab.callEverywhere(SCRIPT, "layout", selectors));
    return listing(
        matches,
        MAX_ELEMENTS,
        element -> {
          AxNode node = nodes.get(element.selector());
          Map<String, Object> facts = Notes.facts(node);
          addFacts(layout.get(element.selector()), facts);
          return Notes.of(element, "element", Notes.label(node), facts);
        });
  }

  private static Observation style(Tab tab, ToolArguments arguments) {
    List<Element> matches = arguments.matches(tab, MAX_DETAILED + 1);
    List<String> names =
        arguments.list("properties").stream()
            .flatMap(entry -> Stream.of(entry.strip().split("[,\\s]+")))
            .toList();
    JsonNode unknown = tab.call(SCRIPT, "unknownProperties", names);
    if (!unknown.isEmpty()) {
      throw new ToolRefusal(
          "Not CSS properties: %s. Spell them as in a stylesheet, such as background-color."
              .formatted(unknown));
    }
    Map<String, JsonNode> styles =
        bySelector(tab.callEverywhere(SCRIPT, "styles", Notes.selectors(matches), names));
    return listing(
        matches,
        MAX_DETAILED,
        element -> {
          Map<String, Object> facts = new LinkedHashMap<>();
          addFacts(styles.get(element.selector()), facts);
          return Notes.of(element, "style", "Computed style.", facts);
        });
  }

  private static Observation listeners(Tab tab, ToolArguments arguments) {
    List<Element> matches = arguments.matches(tab, MAX_DETAILED + 1);
    Map<String, List<Listener>> byTarget =
        tab.listeners().stream().collect(Collectors.groupingBy(Listener::target));
    Map<String, JsonNode> paths =
        bySelector(tab.callEverywhere(SCRIPT, "eventPaths", Notes.selectors(matches)));
    return listing(
        matches,
        MAX_DETAILED,
        element -> listenerNote(element, byTarget, paths.get(element.selector())));
  }

  private static Item listenerNote(
      Element element, Map<String, List<Listener>> byTarget, @Nullable JsonNode path) {
    List<Listener> own = byTarget.getOrDefault(element.selector(), List.of());
    Map<String, Object> facts = new LinkedHashMap<>();
    for (Listener listener : own) {
      facts.merge(listener.type(), listener.source(), (a, b) -> a + "\n" + b);
    }
    if (path != null) {
      for (JsonNode ancestor : path.path("ancestors")) {
        List<Listener> above = byTarget.get(ancestor.asText());
        if (above != null) {
          facts.put("on " + ancestor.asText(), types(above));
        }
      }
    }
    String message = own.isEmpty() ? "No listener of its own." : "Listens for " + types(own) + ".";
    return Notes.of(element, "listeners", message, facts);
  }

  private static String types(List<Listener> listeners) {
    return listeners.stream().map(Listener::type).distinct().collect(Collectors.joining(", "));
  }

  /** One item for each match. There is one match beyond the limit if the list was cut. */
  private static Observation listing(
      List<Element> matches, int limit, Function<Element, Item> note) {
    List<Item> items = matches.stream().limit(limit).map(note).toList();
    return Observation.of("Listed " + Notes.count(items.size(), "matching element") + ".", items)
        .withGap(
            matches.size() > limit
                ? "Matches after the first " + limit + " are left out. Narrow the selector."
                : null);
  }

  private static Map<String, JsonNode> bySelector(List<JsonNode> results) {
    return results.stream()
        .collect(Collectors.toMap(r -> r.path("selector").asText(), r -> r, (a, b) -> b));
  }

  private static void addFacts(@Nullable JsonNode result, Map<String, Object> facts) {
    if (result != null) {
      for (Map.Entry<String, JsonNode> fact : result.path("facts").properties()) {
        facts.put(fact.getKey(), Json.MAPPER.convertValue(fact.getValue(), Object.class));
      }
    }
  }
}
