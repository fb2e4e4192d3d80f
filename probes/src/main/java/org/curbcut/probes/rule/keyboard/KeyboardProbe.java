package org.curbcut.probes.rule.keyboard;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;

/** 2.1.1: whatever a pointer can do, a keyboard can do. */
final class KeyboardProbe implements ActingProbe {
  private static final int MAX_DIALOG_BUTTONS = 10;

  @Override
  public String name() {
    return "probe_keyboard";
  }

  @Override
  public String description() {
    return "Walks the page with Tab, drives widgets with arrow keys, and compares what clicks and"
        + " hovers do with what keys do. Reports controls that drop focus or need a pointer.";
  }

  /** With no listeners, the markup says all: unless something needs a trial, every stop passes. */
  @Override
  public Optional<Observation> glance(Tab resting) {
    if (!resting.listeners().isEmpty()) {
      return Optional.empty();
    }
    return Walk.predicted(resting, List.of())
        .filter(walk -> HoverMenus.triggers(resting, List.of(), walk.names()).isEmpty())
        .filter(
            walk ->
                resting.call(Driver.SCRIPT, "pointerTargets", List.of(), walk.names()).isEmpty())
        .map(
            walk -> {
              Findings findings = new Findings("2.1.1");
              walk.stops().forEach(s -> findings.pass(s.element(), "tab-stop", "Tab reaches it."));
              return findings.observation(
                  "Tab stops: %d. No script listens for input, and nothing needs a pointer."
                      .formatted(walk.stops().size()));
            });
  }

  @Override
  public Observation run(Tab tab) {
    Driver driver = new Driver(tab);
    Findings findings = new Findings("2.1.1");
    boolean modal = driver.modalIsOpen();
    Inspected first = inspect(driver, findings, modal);
    if (!modal) {
      return findings.observation(first.summary());
    }
    if (!dismissModal(driver, first.stops())) {
      findings.gap("No key closed the modal dialog, so the page behind it was not inspected.");
      return findings.observation("In a modal dialog: " + first.summary());
    }
    return findings.observation(
        "In a modal dialog: %s With it closed: %s"
            .formatted(first.summary(), inspect(driver, findings, false).summary()));
  }

  private record Inspected(List<Stop> stops, String summary) {}

  private static Inspected inspect(Driver driver, Findings findings, boolean modal) {
    List<Listener> listeners = Driver.listeners(driver.tab());
    driver.pin(listeners.stream().map(Listener::target).distinct().toList());
    List<String> tabbables = driver.everywhere(String.class, "tabbables");

    Map<String, Stop> stops = new LinkedHashMap<>();
    Walk forward =
        Walk.predicted(driver.tab(), listeners).orElseGet(() -> Walk.around(driver, Walk.FORWARD));
    forward.stops().forEach(stop -> stops.put(stop.name(), stop));
    if (forward.end() == Walk.End.LOOP) {
      driver.reset();
      Walk.around(driver, Walk.BACKWARD).stops().forEach(s -> stops.putIfAbsent(s.name(), s));
    }
    if (!modal) {
      driver.rewind();
    }
    Set<String> reachable = new HashSet<>(stops.keySet());
    // What a broken walk missed is not thereby shown to need a pointer.
    if (forward.end() == Walk.End.CUT_SHORT) {
      reachable.addAll(tabbables);
      findings.gap(forward.unfinished());
    } else if (forward.end() == Walk.End.LOOP) {
      reachable.addAll(tabbables);
      if (!modal && !forward.names().containsAll(tabbables)) {
        findings.gap("Focus went round in a loop, which kept Tab from some controls.");
      }
    }

    List<Stop> kept = stops.values().stream().filter(stop -> !stop.dropped()).toList();
    Trials trials = new Trials(driver);
    Alternatives alternatives = new Alternatives(driver, trials, kept);
    stops.values().stream().filter(Stop::dropped).forEach(s -> dropped(s, alternatives, findings));

    List<Target> targets = targets(driver, listeners, reachable);
    HoverMenus menus = new HoverMenus(driver, alternatives, findings, reachable);
    List<HoverMenus.Trigger> triggers = HoverMenus.triggers(driver.tab(), listeners, reachable);
    driver.pin(triggers.stream().map(trigger -> trigger.element().selector()).toList());
    menus.check(triggers);
    new PointerControls(
            driver, trials, new Widgets(driver, trials, reachable), alternatives, findings)
        .check(targets);
    if (!modal) {
      new Panels(driver, findings, kept, targets).check(listeners);
    }
    kept.forEach(stop -> findings.pass(stop.element(), "tab-stop", "Tab reaches it."));
    if (findings.needCrops()) {
      // The crops should show the page as a visitor first meets it.
      driver.reset();
    }
    return new Inspected(
        kept,
        "Tab stops: %d. Pointer targets compared with keys: %d, and hover targets: %d."
            .formatted(stops.size(), targets.size(), triggers.size()));
  }

  private static List<Target> targets(
      Driver driver, List<Listener> listeners, Set<String> reachable) {
    List<Target> targets = driver.everywhere(Target.class, "pointerTargets", listeners, reachable);
    if (!targets.isEmpty() && driver.reset()) {
      // The walk may have opened or moved things; only what is there on load can be found again.
      targets = driver.everywhere(Target.class, "pointerTargets", listeners, reachable);
    }
    driver.pin(targets.stream().map(Target::name).toList());
    return targets;
  }

  private static void dropped(Stop stop, Alternatives alternatives, Findings findings) {
    String check = "focus-dropped";
    String problem = "It gives up focus as soon as Tab brings it there, so no key can operate it.";
    if (alternatives.linkTo(stop.destination()).isPresent()) {
      findings.pass(
          stop.element(), check, "It drops focus, but a reachable link leads the same way.");
    } else if (stop.operable()) {
      findings.violation(stop.element(), check, Impact.SERIOUS, problem, Map.of());
    } else {
      findings.note(stop.element(), check, "It drops focus, but is not a native or ARIA control.");
    }
  }

  /** Finds a key that closes the dialog, and has it pressed after every load from now on. */
  private static boolean dismissModal(Driver driver, List<Stop> stops) {
    List<Runnable> ways = new ArrayList<>(List.of(() -> driver.operate("Escape")));
    for (Stop stop :
        stops.stream().filter(s -> s.button() && s.inDialog()).limit(MAX_DIALOG_BUTTONS).toList()) {
      ways.add(
          () -> {
            if (driver.at(stop.name(), "takeFocus").asBoolean()) {
              driver.operate("Enter");
            }
          });
    }
    for (Runnable way : ways) {
      driver.afterLoad(way);
      driver.touch();
      driver.reset();
      if (!driver.modalIsOpen()) {
        return true;
      }
    }
    return false;
  }
}
