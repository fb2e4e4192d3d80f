package org.curbcut.probes.rule.keyboard;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.browser.Listener;
import org.curbcut.core.evidence.Element;

/** Opens what the page's buttons open, and compares clicks with keys in there too. */
final class Panels {
  private static final int MAX_BUTTONS = 60;
  private static final int MAX_PANELS = 8;

  private final Driver driver;
  private final Findings findings;
  private final List<Stop> stops;
  private final Set<String> tried;

  /** The targets are those that were there on load, and have had their trial. */
  Panels(Driver driver, Findings findings, List<Stop> stops, List<Target> targets) {
    this.driver = driver;
    this.findings = findings;
    this.stops = stops;
    this.tried = targets.stream().map(Target::name).collect(Collectors.toCollection(HashSet::new));
  }

  void check(List<Listener> listeners) {
    List<String> names = stops.stream().filter(Stop::button).map(Stop::name).toList();
    List<String> buttons = driver.everywhere(String.class, "unlikeButtons", names);
    if (!buttons.isEmpty()) {
      driver.reset();
      reveals();
    }
    int panels = 0;
    for (String button : buttons.stream().limit(MAX_BUTTONS).toList()) {
      if (!press(button) || !reveals() || freshTargets().isEmpty()) {
        continue;
      }
      if (++panels > MAX_PANELS) {
        findings.gap("Only %d of the panels that buttons open were tried.".formatted(MAX_PANELS));
        break;
      }
      inspect(button);
    }
    if (buttons.size() > MAX_BUTTONS) {
      findings.gap("Only %d kinds of button were pressed.".formatted(MAX_BUTTONS));
    }
    for (Element hidden : driver.everywhere(Element.class, "unopened", listeners, tried)) {
      findings.candidate(
          hidden,
          "pointer-only",
          "It listens for a click and cannot take focus, but is in a panel that no button opened."
              + " Unknown: whether it is ever shown, and whether a key then does the same.",
          Map.of());
    }
  }

  private boolean press(String button) {
    if (!driver.focusOn(button)) {
      return false;
    }
    driver.operate("Enter");
    return true;
  }

  private boolean reveals() {
    return driver.everywhere(Boolean.class, "hasRevealed").contains(true);
  }

  private boolean isSteered() {
    return driver.everywhere(Boolean.class, "isSteered").contains(true);
  }

  private List<Stop> shownStops() {
    return driver.everywhere(Stop.class, "shownStops");
  }

  /** What has come up that a key may not work, less the members of a menu that arrows drive. */
  private List<Target> freshTargets() {
    List<String> reachable = shownStops().stream().map(Stop::name).toList();
    List<Target> fresh =
        driver
            .everywhere(Target.class, "pointerTargets", Driver.listeners(driver.tab()), reachable)
            .stream()
            .filter(target -> !tried.contains(target.name()))
            .toList();
    List<Target> arrowed =
        fresh.stream().filter(t -> driver.at(t.name(), "isArrowed").asBoolean()).toList();
    if (arrowed.isEmpty()) {
      return fresh;
    }
    if (!isSteered()) {
      driver.operate("ArrowDown");
    }
    if (!isSteered()) {
      return fresh;
    }
    arrowed.forEach(target -> tried.add(target.name()));
    return fresh.stream().filter(target -> !arrowed.contains(target)).toList();
  }

  /** Has the panel open after every load, for as long as its trials last. */
  private void inspect(String button) {
    Runnable before = driver.afterLoad();
    driver.afterLoad(
        () -> {
          before.run();
          if (driver.at(button, "takeFocus").asBoolean()) {
            driver.operate("Enter");
          }
        });
    driver.reset();
    List<Target> targets = freshTargets();
    targets.forEach(target -> tried.add(target.name()));
    Set<String> outer = stops.stream().map(Stop::name).collect(Collectors.toSet());
    List<Stop> shown = shownStops();
    // The buttons of the page behind are no way to work what is in the panel.
    List<Stop> routes =
        shown.stream()
            .filter(s -> !s.button() || !outer.contains(s.name()) || s.name().equals(button))
            .toList();
    Trials trials = new Trials(driver);
    Set<String> reachable = shown.stream().map(Stop::name).collect(Collectors.toSet());
    new PointerControls(
            driver,
            trials,
            new Widgets(driver, trials, reachable),
            new Alternatives(driver, trials, routes),
            findings)
        .check(targets);
    driver.afterLoad(before);
    driver.touch();
    driver.reset();
    reveals();
  }
}
