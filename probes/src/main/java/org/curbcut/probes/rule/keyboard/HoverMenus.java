package org.curbcut.probes.rule.keyboard;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.jspecify.annotations.Nullable;

/** Finds controls that appear under the pointer, and looks for a key that shows them too. */
final class HoverMenus {
  private static final String CHECK = "hover-only";
  private static final int MAX_TRIGGERS = 80;
  private static final int MAX_LISTED = 5;
  private static final int MAX_MEMBERS = 15;
  private static final List<String> OPENERS = List.of("Enter", "Space", "ArrowDown", "ArrowRight");
  private static final Set<String> EVENTS =
      Set.of("mouseover", "mouseenter", "pointerover", "pointerenter");

  /**
   * Something to point at.
   *
   * @param stops the Tab stops in and around it
   * @param widgetStop the Tab stop of the composite widget that it is a member of
   * @param destination where it leads, if it is a link
   */
  record Trigger(
      Element element,
      List<String> stops,
      @Nullable String widgetStop,
      @Nullable String destination) {}

  record Control(String selector, String text, @Nullable String destination) {}

  private final Driver driver;
  private final Alternatives alternatives;
  private final Findings findings;
  private final Set<String> stops;

  HoverMenus(Driver driver, Alternatives alternatives, Findings findings, Set<String> stops) {
    this.driver = driver;
    this.alternatives = alternatives;
    this.findings = findings;
    this.stops = stops;
  }

  static List<Trigger> triggers(Tab tab, List<Listener> listeners, Set<String> stops) {
    List<String> listening =
        listeners.stream().filter(l -> EVENTS.contains(l.type())).map(Listener::target).toList();
    return tab.callEverywhere(Driver.SCRIPT, "hoverTriggers", listening, stops).stream()
        .map(trigger -> Json.MAPPER.convertValue(trigger, Trigger.class))
        .toList();
  }

  void check(List<Trigger> triggers) {
    if (triggers.isEmpty()) {
      return;
    }
    if (triggers.size() > MAX_TRIGGERS) {
      findings.gap(
          "Only %d of %d hover targets were tried.".formatted(MAX_TRIGGERS, triggers.size()));
    }
    driver.reset();
    Set<String> seen = new HashSet<>(stops);
    shown().forEach(control -> seen.add(control.selector()));
    Map<Trigger, List<Control>> menus = new LinkedHashMap<>();
    for (Trigger trigger : triggers.subList(0, Math.min(triggers.size(), MAX_TRIGGERS))) {
      if (driver.tab().hover(trigger.element().selector())) {
        driver.touch();
        List<Control> revealed = shown().stream().filter(c -> seen.add(c.selector())).toList();
        if (!revealed.isEmpty()) {
          menus.put(trigger, revealed);
          // An open menu may cover the next trigger, or have pushed it aside.
          driver.tab().movePointer(Tab.WIDTH - 1, Tab.HEIGHT - 1);
          driver.focus();
        }
      }
    }
    if (!menus.isEmpty()) {
      // A new load also takes the pointer away.
      driver.reset();
      menus.forEach(this::judge);
    }
  }

  private void judge(Trigger trigger, List<Control> revealed) {
    List<Control> missing =
        revealed.stream().filter(c -> alternatives.linkTo(c.destination()).isEmpty()).toList();
    if (missing.isEmpty()) {
      findings.pass(
          trigger.element(), CHECK, "The links that it shows on hover are also elsewhere.");
      return;
    }
    if (opensInWidget(trigger, missing)
        || trigger.stops().stream().anyMatch(stop -> opens(stop, missing))) {
      findings.pass(trigger.element(), CHECK, "What it shows on hover, a key shows too.");
      return;
    }
    String problem = "Hovering shows controls that Tab never reaches and no key brings up.";
    Map<String, Object> facts =
        Map.of(
            "hidden_controls",
            missing.stream()
                .limit(MAX_LISTED)
                .map(c -> c.text().isEmpty() ? c.selector() : c.text())
                .toList());
    if (trigger.widgetStop() != null) {
      findings.candidate(
          trigger.element(),
          CHECK,
          problem + " Unknown: whether its widget has a key for it that was not tried.",
          facts);
    } else if (trigger.destination() != null) {
      findings.candidate(
          trigger.element(),
          CHECK,
          problem + " Unknown: whether the page that it links to offers them.",
          facts);
    } else if (missing.stream().allMatch(c -> alternatives.hiddenLinksTo(c.destination()) > 1)) {
      findings.candidate(
          trigger.element(),
          CHECK,
          problem + " Unknown: whether a keyboard can open the other menu that holds these links.",
          facts);
    } else {
      findings.violation(trigger.element(), CHECK, Impact.SERIOUS, problem, facts);
    }
  }

  /** Goes to the trigger with arrow keys, and tries there each key that may open a submenu. */
  private boolean opensInWidget(Trigger trigger, List<Control> menu) {
    String stop = trigger.widgetStop();
    return stop != null
        && OPENERS.stream()
            .anyMatch(
                key -> {
                  if (!arrowTo(stop, trigger.element().selector())) {
                    return false;
                  }
                  driver.press(key);
                  return isOpen(menu);
                });
  }

  private boolean arrowTo(String stop, String member) {
    if (!driver.focusOn(stop)) {
      return false;
    }
    for (String arrow : List.of("ArrowRight", "ArrowDown")) {
      for (int step = 0; step < MAX_MEMBERS; step++) {
        if (driver.at(member, "isCurrent").asBoolean()) {
          return true;
        }
        driver.move(arrow);
      }
    }
    return false;
  }

  private boolean isOpen(List<Control> menu) {
    return shown().stream()
        .anyMatch(c -> menu.stream().anyMatch(m -> m.selector().equals(c.selector())));
  }

  private boolean opens(String stop, List<Control> menu) {
    Set<String> wanted = menu.stream().map(Control::selector).collect(Collectors.toSet());

    if (!driver.focusOn(stop)) {
      return false;
    }
    // A menu that shows on focus but shuts before Tab gets into it is of no use.
    if (isOpen(menu)) {
      return Stream.of("ArrowDown", "Enter", "Space")
          .anyMatch(key -> entersAfter(key, stop, wanted));
    }
    for (String key : OPENERS) {
      driver.press(key);
      if (isOpen(menu)) {
        return true;
      }
    }
    return false;
  }

  private boolean entersAfter(String key, String stop, Set<String> menu) {
    return driver.focusOn(stop)
        && (driver.operate(key).filter(s -> menu.contains(s.name())).isPresent()
            || driver.move(Walk.FORWARD).filter(s -> menu.contains(s.name())).isPresent());
  }

  private List<Control> shown() {
    return driver.everywhere(Control.class, "shownControls");
  }
}
