package org.curbcut.probes.explore.keyboard;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.Json;
import org.curbcut.probes.record.keyboard.Effect;
import org.curbcut.probes.record.keyboard.KeyPress;
import org.curbcut.probes.record.keyboard.Routes;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.Target;
import org.curbcut.probes.record.keyboard.TargetTrial;
import org.curbcut.probes.record.keyboard.TargetTrial.Arrows;
import org.curbcut.probes.record.keyboard.TargetTrials;

/** Clicks pointer targets, presses their keys, and tries other keys for what only a click did. */
final class TargetClicker {
  private static final int MAX_TARGETS = 300;

  /** Roles that arrows operate, where others want Enter or Space. */
  private static final Pattern ADJUSTABLE =
      Pattern.compile(
          "(?i)|slider|spinbutton|scrollbar|separator|combobox|listbox|tree|(tree)?grid|application");

  /** Keys that by custom do what a double click does. */
  private static final List<String> EDITORS = List.of("Enter", "F2", "Space");

  private final Driver driver;
  private final Inputs inputs;
  private final Widgets widgets;
  private final Routes routes;
  private final int nearbyButtons;

  /** Whether the last trial may have left something open. */
  private boolean mayHaveOpened = true;

  /**
   * @param nearbyButtons how many buttons are pressed for each target whose click needs an equal
   */
  TargetClicker(Driver driver, Routes routes, Set<String> reachable, int nearbyButtons) {
    this.nearbyButtons = nearbyButtons;
    this.driver = driver;
    this.inputs = new Inputs(driver);
    this.widgets = new Widgets(driver, inputs, reachable);
    this.routes = routes;
  }

  /** The page must be as it was when the targets were found. */
  TargetTrials tryAll(List<Target> targets) {
    List<String> unexamined = new ArrayList<>();
    if (targets.size() > MAX_TARGETS) {
      unexamined.add(
          "Only %d of %d pointer targets were tried.".formatted(MAX_TARGETS, targets.size()));
    }
    // Asked before any trial, so that a covered target does not cost a load of its own.
    List<Target> exposed =
        targets.stream()
            .limit(MAX_TARGETS)
            .filter(t -> driver.at(t.name(), "canBeClicked").asBoolean())
            .toList();
    if (exposed.size() * 2 < Math.min(targets.size(), MAX_TARGETS) - 1) {
      unexamined.add("Most pointer targets are covered by other content, and were not tried.");
    }
    Map<Target, TargetTrial> trials = new HashMap<>();
    exposed.forEach(
        target ->
            driver
                .site()
                .recall(TargetTrial.class, keyOf(target))
                .ifPresent(known -> trials.put(target, known)));
    List<Target> untried = exposed.stream().filter(target -> !trials.containsKey(target)).toList();
    if (!untried.isEmpty()) {
      inputs.calibrate();
    }
    untried.forEach(widgets::arrows);
    untried.forEach(target -> trials.put(target, click(target)));
    for (Target target : untried) {
      TargetTrial trial = withOtherClicks(requireNonNull(trials.get(target)));
      trials.put(target, trial);
      // What only a click does is compared with the keys of each page.
      if (trial.unmatched().isEmpty()) {
        driver.site().remember(keyOf(target), trial);
      }
    }
    List<TargetTrial> inOrder =
        exposed.stream().map(target -> requireNonNull(trials.get(target))).toList();
    return new TargetTrials(routes, inOrder, otherKeys(inOrder), unexamined);
  }

  private String keyOf(Target target) {
    return Json.compact(target) + routes.linkTo(target.destination()).isPresent();
  }

  private TargetTrial click(Target target) {
    Arrows arrows = widgets.arrows(target);
    boolean focused = false;
    Effect keys = Effect.NONE;
    Effect click = Effect.NONE;
    boolean linked = !target.reached() && routes.linkTo(target.destination()).isPresent();
    if (target.sign() != Target.Sign.DRAGGABLE
        && target.doubt() != Target.Doubt.FOLLOWS_POINTER
        && arrows != Arrows.WORKS
        && !linked) {
      if (mayHaveOpened) {
        inputs.clickAway();
      }
      focused = (target.reached() || arrows == Arrows.MOVES) && driver.focusOn(target.name());
      if (focused) {
        keys = ownKeys(target);
        click = keys.clicked().isEmpty() ? inputs.click(target.name(), target.container()) : keys;
      } else if (driver.expose(target.name())) {
        click = inputs.click(target.name(), target.container());
      }
      mayHaveOpened = target.reached() || arrows == Arrows.MOVES || !click.isNone();
    }
    return new TargetTrial(
        target, arrows, focused, keys, click, Effect.NONE, Effect.NONE, List.of());
  }

  private Effect ownKeys(Target target) {
    Effect keys = inputs.pressUntilAnswered(target.name(), Inputs.ACTIVATORS);
    if (keys.isNone() && ADJUSTABLE.matcher(target.role()).matches()) {
      keys = inputs.pressUntilAnswered(target.name(), Widgets.ARROWS);
    }
    // The browser sends a native control its click, whether or not anything listens for it.
    return target.sign() == Target.Sign.NATIVE ? keys.withoutClicks() : keys;
  }

  private TargetTrial withOtherClicks(TargetTrial trial) {
    Target target = trial.target();
    boolean focusable = target.reached() || trial.arrows() != Arrows.STILL;
    // The Menu key sends a right click to whatever has focus.
    Effect right =
        focusable || target.related() != null ? Effect.NONE : send(target, "contextmenu");
    Effect twice = send(target, "dblclick");
    List<Effect> editKeys = new ArrayList<>();
    if (twice.isVisible() && focusable) {
      driver.restore();
      if (driver.focusOn(target.name())) {
        for (int i = 0;
            i < EDITORS.size() && editKeys.stream().noneMatch(key -> key.covers(twice));
            i++) {
          editKeys.add(inputs.press(target.name(), EDITORS.get(i)));
        }
      }
    }
    return new TargetTrial(
        target,
        trial.arrows(),
        trial.focused(),
        trial.keys(),
        trial.click(),
        right,
        twice,
        editKeys);
  }

  private Effect send(Target target, String type) {
    return target.listeners().contains(type) && driver.expose(target.name())
        ? inputs.send(target.name(), type)
        : Effect.NONE;
  }

  /** Tries the keys that the page names and the buttons nearby, if some click needs an equal. */
  private List<KeyPress> otherKeys(List<TargetTrial> trials) {
    List<TargetTrial> needy =
        trials.stream()
            .filter(
                trial ->
                    trial.unmatched().stream()
                        .anyMatch(g -> routes.direct(trial.target(), g.effect()).isEmpty()))
            .toList();
    if (needy.isEmpty()) {
      return List.of();
    }
    driver.restore();
    List<String> buttons = routes.stops().stream().filter(Stop::button).map(Stop::name).toList();
    List<String> nearby =
        driver.everywhere(
            String.class,
            "nearestButtons",
            needy.stream().map(trial -> trial.target().name()).toList(),
            buttons,
            nearbyButtons);
    List<KeyPress> presses = new ArrayList<>();
    for (String key : Stream.concat(NamedKeys.of(driver).stream(), Stream.of("Escape")).toList()) {
      presses.add(new KeyPress("", "the key " + key, inputs.pressAnywhere(key)));
    }
    for (String button : nearby) {
      if (needy.stream().allMatch(trial -> presses.stream().anyMatch(trial::isEqualledBy))) {
        break;
      }
      if (driver.focusOn(button)) {
        inputs
            .activate(button)
            .ifPresent(
                press -> {
                  presses.add(press);
                  // A twin that toggles may have started from the other state.
                  if (needy.stream().anyMatch(trial -> endsOtherwise(press, trial))) {
                    inputs.activate(button).ifPresent(presses::add);
                  }
                });
      }
    }
    return presses;
  }

  private static boolean endsOtherwise(KeyPress press, TargetTrial trial) {
    return press.effect().overlaps(trial.click()) && !trial.isEqualledBy(press);
  }
}
