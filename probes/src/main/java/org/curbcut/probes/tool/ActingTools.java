package org.curbcut.probes.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.curbcut.browser.AxNode;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.tool.Tool.Parameter;

/** The tools that do what a user does. Each reports where focus is and what changed. */
final class ActingTools {
  static final Script CHANGES = Script.of(ActingTools.class, "tool/changes");
  private static final int MAX_CHANGES = 40;

  /** Menus and dialogs often open from a short timer, which nothing announces beforehand. */
  static final Duration REACTION = Duration.ofMillis(150);

  private static final Parameter KEYS =
      new Parameter(
          "keys",
          Tool.Type.ARRAY,
          true,
          "Keys in order, such as Tab, Shift+Tab, Enter, Space, Escape, ArrowDown.");
  private static final Parameter TEXT =
      new Parameter("text", Tool.Type.STRING, true, "What to type.");

  private ActingTools() {}

  static List<Tool> all() {
    return List.of(
        tool(
            "focus",
            "Focuses an element by script. This does not show that the Tab key reaches it.",
            List.of(Parameter.SELECTOR),
            ActingTools::focus),
        tool(
            "press_keys",
            "Presses keys, and reports where focus is after each and what changed.",
            List.of(KEYS),
            ActingTools::press),
        tool(
            "type_text",
            "Types into the focused element, and reports what changed.",
            List.of(TEXT),
            ActingTools::type),
        tool(
            "click",
            "Clicks an element with the mouse, and reports focus and what changed.",
            List.of(Parameter.SELECTOR),
            (tab, arguments) -> point(tab, arguments, "Clicked", tab.input()::click)),
        tool(
            "hover",
            "Moves the mouse over an element, and reports what changed.",
            List.of(Parameter.SELECTOR),
            (tab, arguments) -> point(tab, arguments, "Hovered over", tab.input()::hover)),
        new Tool(
            "reset_page",
            "Loads the page afresh, undoing all earlier actions.",
            List.of(),
            Tool.Effect.RESETS,
            (tab, arguments) -> outcome(tab, "Loaded the page afresh.", List.of(), List.of())));
  }

  /** A tool that acts, and then reports focus and what changed. */
  static Tool tool(
      String name,
      String description,
      List<Parameter> parameters,
      BiFunction<Tab, ToolArguments, Observation> action) {
    return new Tool(
        name,
        description,
        parameters,
        Tool.Effect.ACTS,
        (tab, arguments) -> {
          tab.callEverywhere(CHANGES, "remember");
          Observation done = action.apply(tab, arguments);
          tab.pause(REACTION);
          tab.settle();
          List<JsonNode> changes = tab.callEverywhere(CHANGES, "changes", MAX_CHANGES + 1);
          String summary = done.summary() + (changes.isEmpty() ? " No change was seen." : "");
          return outcome(tab, summary, done.items(), changes);
        });
  }

  private static Observation focus(Tab tab, ToolArguments arguments) {
    List<Element> matches = arguments.matches(tab, 2);
    boolean took = tab.input().focus(matches.get(0).selector());
    return onTarget(matches, took ? "Focused %s." : "%s did not take or keep focus.");
  }

  private static Observation point(
      Tab tab, ToolArguments arguments, String verb, Predicate<String> action) {
    List<Element> matches = arguments.matches(tab, 2);
    boolean reached = action.test(matches.get(0).selector());
    return onTarget(
        matches, reached ? verb + " %s." : "The mouse cannot reach %s: it is hidden or covered.");
  }

  static Observation onTarget(List<Element> matches, String sentence) {
    Element target = matches.get(0);
    String which = target.selector() + (matches.size() > 1 ? " (the first match)" : "");
    String summary = sentence.replace("%s", which);
    return Observation.of(summary, List.of(Notes.of(target, "target", summary, Map.of())));
  }

  private static Observation press(Tab tab, ToolArguments arguments) {
    List<String> keys = KeyNames.parse(arguments.list("keys"));
    List<Item> items = new ArrayList<>();
    List<String> nowhere = new ArrayList<>();
    // Where focus was is evidence too: it is what a trap or a dead control is cited by.
    focusNote(tab, "Had focus before the keys").ifPresent(items::add);
    for (int i = 0; i < keys.size(); i++) {
      tab.input().press(keys.get(i));
      tab.settle();
      String step = "key " + (i + 1) + " (" + keys.get(i) + ")";
      focusNote(tab, "Has focus after " + step)
          .ifPresentOrElse(items::add, () -> nowhere.add(step));
    }
    String summary = "Pressed " + String.join(", ", keys) + ".";
    if (!nowhere.isEmpty()) {
      summary += " No element had focus after " + String.join(", ", nowhere) + ".";
    }
    return Observation.of(summary, items);
  }

  private static Observation type(Tab tab, ToolArguments arguments) {
    if (tab.focused().isEmpty()) {
      throw new ToolRefusal("No element has focus. Use focus, click or press_keys first.");
    }
    String text = arguments.text("text");
    tab.input().type(text);
    return Observation.of("Typed " + Notes.count(text.length(), "character") + ".", List.of());
  }

  private static Observation outcome(
      Tab tab, String summary, List<Item> done, List<JsonNode> changes) {
    List<Item> items = new ArrayList<>(done);
    Optional<Item> focus = focusNote(tab, "Has focus now");
    focus.ifPresent(items::add);
    for (JsonNode change : changes.subList(0, Math.min(changes.size(), MAX_CHANGES))) {
      items.add(Notes.of(Tab.element(change), "change", change.path("what").asText(), Map.of()));
    }
    String where =
        focus
            .map(note -> " Focus is on " + note.element().selector() + ".")
            .orElse(" No element has focus.");
    return Observation.of(summary + where, items)
        .withGap(
            changes.size() > MAX_CHANGES
                ? "Changes after the first " + MAX_CHANGES + " are left out."
                : null);
  }

  private static Optional<Item> focusNote(Tab tab, String when) {
    return tab.focused()
        .map(
            element -> {
              AxNode node = tab.accessibility(List.of(element.selector())).get(element.selector());
              String message = when + ": " + Notes.label(node) + ".";
              return Notes.of(element, "focus", message, Notes.facts(node));
            });
  }
}
