package org.curbcut.probes.rule.keyboard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.curbcut.core.evidence.Impact;

/** Compares what a click does to each target with what keys can do. */
final class PointerControls {
  private static final String UNREACHED = "pointer-only";
  private static final String DEAF = "no-key-response";
  private static final int MAX_TARGETS = 300;

  /** Roles that arrows operate, where others want Enter or Space. */
  private static final Pattern ADJUSTABLE =
      Pattern.compile(
          "(?i)|slider|spinbutton|scrollbar|separator|combobox|listbox|tree|(tree)?grid|application");

  /** Keys that by custom do what a double click does. */
  private static final List<String> EDITORS = List.of("Enter", "F2", "Space");

  /** The gesture is in words, such as "a click". */
  private record Unmatched(Target target, String gesture, Effect click) {}

  private final Driver driver;
  private final Trials trials;
  private final Widgets widgets;
  private final Alternatives alternatives;
  private final Findings findings;
  private final List<Unmatched> unmatched = new ArrayList<>();

  PointerControls(
      Driver driver, Trials trials, Widgets widgets, Alternatives alternatives, Findings findings) {
    this.driver = driver;
    this.trials = trials;
    this.widgets = widgets;
    this.alternatives = alternatives;
    this.findings = findings;
  }

  void check(List<Target> targets) {
    if (targets.isEmpty()) {
      return;
    }
    if (targets.size() > MAX_TARGETS) {
      findings.gap(
          "Only %d of %d pointer targets were tried.".formatted(MAX_TARGETS, targets.size()));
    }
    driver.reset();
    // Asked before any trial, so that a covered target does not cost a load of its own.
    List<Target> exposed =
        targets.stream().limit(MAX_TARGETS).filter(t -> driver.expose(t.name())).toList();
    if (exposed.size() * 2 < Math.min(targets.size(), MAX_TARGETS) - 1) {
      findings.gap("Most pointer targets are covered by other content, and were not tried.");
    }
    trials.calibrate();
    exposed.forEach(widgets::response);
    exposed.forEach(this::check);
    exposed.forEach(this::checkOtherClicks);
    unmatched.forEach(failure -> judge(failure.target(), failure.gesture(), failure.click()));
  }

  private void checkOtherClicks(Target target) {
    boolean focusable = target.reached() || widgets.response(target) != Widgets.Response.STILL;
    // The Menu key sends a right click to whatever has focus.
    if (target.listeners().contains("contextmenu") && !focusable && target.related() == null) {
      Effect effect = send(target, "contextmenu");
      if (effect.isVisible()) {
        unmatched.add(new Unmatched(target, "a right click", effect));
      }
    }
    if (target.listeners().contains("dblclick")) {
      Effect effect = send(target, "dblclick");
      if (!effect.isVisible()) {
        return;
      }
      driver.reset();
      boolean matched =
          focusable
              && driver.focusOn(target.name())
              && EDITORS.stream().anyMatch(key -> covers(trials.press(target.name(), key), effect));
      if (!matched) {
        unmatched.add(new Unmatched(target, "a double click", effect));
      }
    }
  }

  private static boolean covers(Effect key, Effect click) {
    return key.overlaps(click) && key.outcomes().containsAll(click.outcomes());
  }

  private Effect send(Target target, String type) {
    return driver.expose(target.name()) ? trials.send(target.name(), type) : Effect.NONE;
  }

  private void check(Target target) {
    Widgets.Response response = widgets.response(target);
    Optional<Alternatives.Route> twin =
        target.reached() ? Optional.empty() : alternatives.linkTo(target.destination());
    if (target.sign() == Target.Sign.DRAGGABLE) {
      ask(target, Effect.NONE, "It can be dragged. Unknown: whether keys can make the same move.");
    } else if (response == Widgets.Response.WORKS || widgets.works(target)) {
      findings.pass(target.element(), UNREACHED, "Its widget is operated with arrow keys.");
    } else if (twin.isPresent()) {
      passBy(target, twin.get());
    } else if (target.reached() || response == Widgets.Response.MOVES) {
      checkFocusable(target);
    } else {
      checkClick(target, click(target));
    }
  }

  private void checkFocusable(Target target) {
    trials.clickAway();
    if (!driver.focusOn(target.name())) {
      ask(
          target,
          click(target),
          "It could not be focused for a trial. Unknown: which keys work it.");
      return;
    }
    Effect keys = trials.pressUntilAnswered(target.name(), Widgets.ACTIVATORS);
    if (keys.isNone() && ADJUSTABLE.matcher(target.role()).matches()) {
      keys = trials.pressUntilAnswered(target.name(), Widgets.ARROWS);
    }
    if (target.sign() == Target.Sign.NATIVE) {
      // The browser sends this click, whether or not anything listens for it.
      keys =
          new Effect(keys.changed(), List.of(), keys.outcomes(), keys.focused(), keys.requested());
    }
    Effect click =
        keys.clicked().isEmpty() ? trials.click(target.name(), target.container()) : keys;
    if (keys.isNone()) {
      checkClick(target, click);
    } else if (!click.isVisible() || click.overlaps(keys) || target.sign() == Target.Sign.NATIVE) {
      findings.pass(target.element(), DEAF, "It takes focus and answers a key.");
    } else {
      ask(
          target,
          click,
          "A key has another effect than a click: it %s. Unknown: whether that serves as well."
              .formatted(keys.describe()));
    }
  }

  private Effect click(Target target) {
    trials.clickAway();
    return driver.expose(target.name())
        ? trials.click(target.name(), target.container())
        : Effect.NONE;
  }

  private void checkClick(Target target, Effect click) {
    boolean wellKnown = target.reached() && target.sign() == Target.Sign.NATIVE;
    if (wellKnown
        && click.outcomes().isEmpty()
        && List.of(target.name()).containsAll(click.changed())) {
      findings.pass(target.element(), DEAF, "A native control; pressing it changes only itself.");
    } else if (!click.isNone()) {
      unmatched.add(new Unmatched(target, "a click", click));
    } else if (target.sign() == Target.Sign.DELEGATED
        || (target.sign() == Target.Sign.LISTENER
            && Set.of("dblclick", "contextmenu").containsAll(target.listeners()))
        || (target.sign() == Target.Sign.LISTENER
            && (target.container() || target.related() != null))
        || (target.reached() && (target.chosen() || target.listeners().isEmpty()))) {
      findings.pass(target.element(), UNREACHED, "A click on it changes nothing.");
    } else {
      ask(
          target,
          click,
          "It seems operable, but neither a click nor a key had an effect that could be seen."
              + " Unknown: what it does for a pointer.");
    }
  }

  private void judge(Target target, String gesture, Effect click) {
    Optional<Alternatives.Route> route = alternatives.to(target, click);
    boolean focusable = target.reached() || widgets.response(target) == Widgets.Response.MOVES;
    String problem =
        focusable
            ? "It takes focus and answers %s, but not Enter or Space.".formatted(gesture)
            : "It answers %s, but neither Tab nor an arrow key reaches it.".formatted(gesture);
    Map<String, Object> facts = facts(target, click);
    String check = focusable ? DEAF : UNREACHED;
    if (route.isPresent() && route.get().certain()) {
      passBy(target, route.get());
    } else if (route.isPresent()) {
      facts.put("alternative", route.get().description());
      findings.candidate(
          target.element(),
          check,
          problem + " Unknown: whether the alternative does the same.",
          facts);
    } else if (!click.isVisible()) {
      findings.candidate(
          target.element(),
          check,
          problem + " Unknown: whether its effect matters to a user.",
          facts);
    } else {
      findings.violation(
          target.element(),
          check,
          Impact.SERIOUS,
          problem + " No reachable link, button or named key has that effect.",
          facts);
    }
  }

  private void passBy(Target target, Alternatives.Route route) {
    findings.pass(
        target.element(),
        UNREACHED,
        "The keyboard has another route to the same result.",
        Map.of("alternative", route.description()));
  }

  private void ask(Target target, Effect click, String message) {
    findings.candidate(
        target.element(), target.reached() ? DEAF : UNREACHED, message, facts(target, click));
  }

  private static Map<String, Object> facts(Target target, Effect click) {
    Map<String, Object> facts = new HashMap<>();
    facts.put("tab_stop", target.reached());
    facts.put("click_effect", click.describe());
    if (!target.listeners().isEmpty()) {
      facts.put("listeners", target.listeners());
    }
    return facts;
  }
}
