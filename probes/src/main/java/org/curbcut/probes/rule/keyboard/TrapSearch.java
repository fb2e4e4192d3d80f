package org.curbcut.probes.rule.keyboard;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Observation;
import org.jspecify.annotations.Nullable;

/** One run of {@link FocusTrapProbe}. */
final class TrapSearch {
  static final String CHECK = "focus-trap";
  private static final int MAX_BUTTONS = 300;
  private static final int MAX_DEPTH = 3;
  private static final int MAX_LOOPS = 30;
  private static final int MAX_RESTARTS = 30;
  private static final int MAX_LISTED = 8;
  private static final Duration PULL_BACK = Duration.ofMillis(150);

  private final Driver driver;
  private final Findings findings = new Findings("2.1.2");
  private final Map<String, Stop> stops = new LinkedHashMap<>();
  private final Set<String> judged = new HashSet<>();
  private final List<String> tabbables;

  /** Reports of loops whose only way out, if any, leads through the browser's own controls. */
  private final List<Runnable> atTheEdge = new ArrayList<>();

  private int loops;

  TrapSearch(Driver driver) {
    this.driver = driver;
    this.tabbables = driver.everywhere(String.class, "tabbables");
  }

  Observation run() {
    Optional<Walk> predicted = Walk.predicted(driver.tab(), Driver.listeners(driver.tab()));
    predicted.ifPresent(this::accept);
    int pressed = openDialogs(predicted.map(Walk::names).orElseGet(this::walkBothWays));
    stops.values().forEach(stop -> findings.pass(stop.element(), CHECK, "Focus can move on."));
    return findings.observation(
        "Focus stops: %d. Kinds of button pressed to walk what they open: %d. Loops: %d."
            .formatted(stops.size(), pressed, loops));
  }

  /** With no listener to hold focus, only a timer can. */
  private void accept(Walk predicted) {
    record(predicted);
    if (!predicted.stops().isEmpty()) {
      driver.focusOn(predicted.stops().get(predicted.stops().size() - 1).name());
      watchForPullBack();
    }
  }

  /** Gives the stops from which Tab is known to lead out. */
  private Set<String> walkBothWays() {
    Walk forward = Walk.around(driver, Walk.FORWARD);
    follow(forward, Walk.FORWARD, null);
    if (forward.end() != Walk.End.OUT) {
      driver.reset();
    }
    if (forward.end() != Walk.End.CUT_SHORT) {
      walkBackward();
      if (!stops.keySet().containsAll(tabbables)) {
        // Going round by the toolbar is no way out if controls are cut off from that side too.
        atTheEdge.forEach(Runnable::run);
      }
      walkTheRest();
    }
    return forward.end() == Walk.End.OUT ? forward.names() : Set.of();
  }

  private void walkBackward() {
    Walk backward = Walk.around(driver, Walk.BACKWARD);
    follow(backward, Walk.BACKWARD, null);
    if (backward.end() == Walk.End.OUT && !backward.stops().isEmpty()) {
      watchForPullBack();
    }
  }

  /** A timer that no key started cannot be hurried, so it is given real time. */
  private void watchForPullBack() {
    Optional<Stop> left = driver.focus();
    driver.tab().pause(PULL_BACK);
    driver
        .focus()
        .filter(stop -> !stop.name().equals(left.map(Stop::name).orElse("")))
        .ifPresent(
            stop ->
                findings.candidate(
                    stop.element(),
                    CHECK,
                    "Focus came here with no key pressed. Unknown: whether it is pulled back"
                        + " whenever it leaves.",
                    Map.of()));
  }

  /** Starts from the stops that loops kept both walks from. */
  private void walkTheRest() {
    int restarts = 0;
    for (String name : loops == 0 ? List.<String>of() : tabbables) {
      if (stops.containsKey(name)) {
        continue;
      }
      if (++restarts > MAX_RESTARTS) {
        findings.gap("Loops kept Tab from some stops, which were not examined.");
        return;
      }
      if (driver.focusOn(name)) {
        driver.focus().ifPresent(stop -> stops.putIfAbsent(stop.name(), stop));
        follow(Walk.from(driver, Walk.FORWARD), Walk.FORWARD, null);
      }
    }
  }

  /** Presses one of each kind of button, and then those in what they open. */
  private int openDialogs(Set<String> free) {
    Deque<List<String>> paths = new ArrayDeque<>();
    List<Stop> outer = stops.values().stream().filter(s -> !judged.contains(s.name())).toList();
    buttons(outer).forEach(button -> paths.add(List.of(button)));
    Trials trials = new Trials(driver);
    int pressed = 0;
    for (List<String> path = paths.poll(); path != null; path = paths.poll()) {
      if (pressed == MAX_BUTTONS) {
        findings.gap("Only the first %d buttons were pressed.".formatted(MAX_BUTTONS));
        break;
      }
      if (!reach(path)) {
        continue;
      }
      pressed++;
      Set<String> before = Set.copyOf(stops.keySet());
      Walk walk = open(trials, path.get(path.size() - 1), free);
      List<Stop> inner = stops.values().stream().filter(s -> !before.contains(s.name())).toList();
      for (String button : path.size() < MAX_DEPTH ? buttons(inner) : List.<String>of()) {
        paths.add(Stream.concat(path.stream(), Stream.of(button)).toList());
      }
      if (walk.end() != Walk.End.OUT) {
        driver.reset();
      }
    }
    return pressed;
  }

  private List<String> buttons(List<Stop> among) {
    List<String> names =
        among.stream().filter(s -> s.button() && !s.dropped()).map(Stop::name).toList();
    return names.isEmpty() ? names : driver.everywhere(String.class, "unlikeButtons", names);
  }

  /** Focuses the last button of a path, pressing those before it if it is not there. */
  private boolean reach(List<String> path) {
    String last = path.get(path.size() - 1);
    if (path.size() == 1) {
      return driver.focusOn(last);
    }
    if (driver.at(last, "takeFocus").asBoolean()) {
      return true;
    }
    if (!reach(path.subList(0, path.size() - 1))) {
      return false;
    }
    driver.operate("Enter");
    return driver.at(last, "takeFocus").asBoolean();
  }

  /** Presses the button that has focus, and walks what that brings up. */
  private Walk open(Trials trials, String button, Set<String> free) {
    Effect effect = trials.press(button, "Enter");
    if (effect.requested()) {
      driver.tab().settle();
    } else if (effect.changed().isEmpty() && effect.focused() == null) {
      return new Walk(List.of(), Walk.End.OUT, List.of());
    }
    List<String> appeared = driver.everywhere(String.class, "newTabbable");
    if (effect.focused() == null && !appeared.isEmpty()) {
      driver.at(appeared.get(0), "takeFocus");
    }
    driver.focus().ifPresent(stop -> stops.putIfAbsent(stop.name(), stop));
    Walk walk = Walk.from(driver, Walk.FORWARD, free);
    follow(walk, Walk.FORWARD, button);
    return walk;
  }

  /** Records a walk, and judges the loop that it ended in, where focus still is. */
  private void follow(Walk walk, String direction, @Nullable String opener) {
    record(walk);
    List<String> names = walk.loop().stream().map(Stop::name).toList();
    if (judged.containsAll(names)) {
      return;
    }
    if (++loops > MAX_LOOPS) {
      findings.gap("Only the first %d loops were examined.".formatted(MAX_LOOPS));
      return;
    }
    judged.addAll(names);
    Map<String, Object> facts = new HashMap<>();
    facts.put("loop", names.stream().limit(MAX_LISTED).toList());
    if (opener != null) {
      facts.put("opened_by", opener);
    }
    Escape escape = new Escape(driver, walk, direction);
    Optional<String> exit = escape.find();
    if (exit.isEmpty()) {
      facts.put("tried", escape.tried());
      report(escape, direction, opener != null, facts);
      return;
    }
    facts.put("exit", exit.get());
    findings.pass(
        walk.loop().get(0).element(),
        CHECK,
        "%s keeps focus here, and %s gets it out.".formatted(direction, exit.get()),
        facts);
    escape.onward().forEach(this::record);
    if (!escape.onward().isEmpty()) {
      follow(escape.onward().get(escape.onward().size() - 1), direction, opener);
    }
  }

  private void record(Walk walk) {
    walk.stops().forEach(stop -> stops.putIfAbsent(stop.name(), stop));
    if (walk.end() == Walk.End.CUT_SHORT) {
      findings.gap(walk.unfinished());
    }
  }

  private void report(Escape escape, String direction, boolean opened, Map<String, Object> facts) {
    List<Stop> region = escape.region();
    region.forEach(stop -> judged.add(stop.name()));
    Element first =
        stops.values().stream()
            .filter(s -> region.stream().anyMatch(r -> r.name().equals(s.name())))
            .findFirst()
            .orElseThrow()
            .element();
    String held =
        (region.size() == 1
                ? "%s does not move focus off this element".formatted(direction)
                : "Focus is held among %d elements".formatted(region.size()))
            + ", and no standard key, control or key that the page names releases it.";
    Runnable violation = () -> findings.violation(first, CHECK, Impact.CRITICAL, held, facts);
    Optional<String> doubt = doubt(escape, opened);
    if (doubt.isEmpty() && escape.recalled() && region.stream().noneMatch(Stop::inDialog)) {
      doubt = Optional.of("whether a browser lets the script fetch focus back from its toolbar.");
      atTheEdge.add(violation);
    }
    doubt.ifPresentOrElse(
        unknown -> findings.candidate(first, CHECK, held + " Unknown: " + unknown, facts),
        violation);
    region.forEach(
        stop -> findings.note(stop.element(), CHECK, "In the loop of " + first.selector() + "."));
  }

  private Optional<String> doubt(Escape escape, boolean opened) {
    List<Stop> region = escape.region();
    boolean dialog = region.stream().anyMatch(Stop::inDialog);
    if (region.stream().anyMatch(Stop::embedded)) {
      return Optional.of("what focus does inside the embedded content, which cannot be observed.");
    }

    if (region.size() > Escape.MAX_STOPS) {
      return Optional.of("whether one of the controls that were not tried lets focus go.");
    }
    if (escape.leftByButton() || (escape.leftByLink() && dialog && !opened)) {
      return Optional.of("whether the page that one of its controls loads is free of the loop.");
    }
    if (dialog && region.stream().anyMatch(Stop::field)) {
      return Optional.of("whether the dialog lets go once its fields are filled in.");
    }
    Set<String> names = region.stream().map(Stop::name).collect(Collectors.toSet());
    if (!dialog && !opened && names.size() > 1 && names.containsAll(tabbables)) {
      return Optional.of(
          "whether it matters: the loop holds every control, and only the browser's are cut off.");
    }
    return Optional.empty();
  }
}
