package org.curbcut.probes.rule.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;

/**
 * What came of pressing Tab or Shift+Tab again and again.
 *
 * @param stops each once, in the order in which focus came to them
 * @param loop the stops that focus kept going round; empty unless that ended the walk
 */
record Walk(List<Stop> stops, End end, List<Stop> loop) {
  static final String FORWARD = "Tab";
  static final String BACKWARD = "Shift+Tab";

  /** Date fields, players and foreign frames have stops of their own, which look like one. */
  private static final int MAX_INNER_STOPS = 60;

  /** Some widgets keep the first Tab and let the second go, so one return is not yet a loop. */
  private static final int VISITS_IN_A_LOOP = 3;

  enum End {
    /** Focus left the page, or joined a path on which it is known to. */
    OUT,
    LOOP,
    CUT_SHORT
  }

  /** Walks from wherever focus is. */
  static Walk from(Driver driver, String key) {
    return from(driver, key, Set.of());
  }

  /** As above, but two stops in a row from {@code known} count as a way out. */
  static Walk from(Driver driver, String key, Set<String> known) {
    return from(driver, known, () -> driver.move(key).stream().toList());
  }

  /** Each step gives the stops that it passed; none if focus left the page. */
  private static Walk from(Driver driver, Set<String> known, Supplier<List<Stop>> step) {
    Deque<Stop> ahead = new ArrayDeque<>();
    Map<String, Stop> stops = new LinkedHashMap<>();
    Map<String, Integer> visits = new HashMap<>();
    List<String> path = new ArrayList<>();
    int inner = 0;
    while (stops.size() < driver.mostStops()) {
      if (ahead.isEmpty()) {
        ahead.addAll(step.get());
      }
      Stop stop = ahead.poll();
      if (stop == null) {
        return new Walk(List.copyOf(stops.values()), End.OUT, List.of());
      }
      String previous = path.isEmpty() ? "" : path.get(path.size() - 1);
      boolean stayed = stop.name().equals(previous);
      inner = stayed ? inner + 1 : 0;
      if (stayed && stop.untouched() && inner < MAX_INNER_STOPS) {
        continue;
      }
      boolean isNew = stops.putIfAbsent(stop.name(), stop) == null;
      if (isNew && known.contains(previous) && known.contains(stop.name())) {
        return new Walk(List.copyOf(stops.values()), End.OUT, List.of());
      }
      if (visits.merge(stop.name(), 1, Integer::sum) == VISITS_IN_A_LOOP) {
        Set<String> round = Set.copyOf(path.subList(path.lastIndexOf(stop.name()), path.size()));
        List<Stop> loop = stops.values().stream().filter(s -> round.contains(s.name())).toList();
        return new Walk(List.copyOf(stops.values()), End.LOOP, loop);
      }
      path.add(stop.name());
    }
    return new Walk(List.copyOf(stops.values()), End.CUT_SHORT, List.of());
  }

  /** Walks a freshly loaded page whole, even if it has put focus somewhere in its middle. */
  static Walk around(Driver driver, String key) {
    Optional<Stop> start = driver.focus();
    driver.setOut();
    Walk first = from(driver, Set.of(), () -> driver.stride(key));
    Walk rest = first.end() == End.OUT ? from(driver, key, first.names()) : first;
    Map<String, Stop> stops = new LinkedHashMap<>();
    Stream.of(first.stops(), rest.stops(), start.stream().toList())
        .flatMap(List::stream)
        .forEach(stop -> stops.putIfAbsent(stop.name(), stop));
    return new Walk(List.copyOf(stops.values()), rest.end(), rest.loop());
  }

  /**
   * The walk that the markup promises, if nothing can make it another: no script listens for keys
   * or focus, no dialog is open and nothing is embedded.
   */
  static Optional<Walk> predicted(Tab tab, List<Listener> listeners) {
    if (listeners.stream().anyMatch(l -> l.type().matches("key.*|focus.*|blur|DOMFocus.*"))) {
      return Optional.empty();
    }
    JsonNode stops = tab.call(Driver.SCRIPT, "predictedStops");
    return stops.isNull()
        ? Optional.empty()
        : Optional.of(
            new Walk(List.of(Json.MAPPER.convertValue(stops, Stop[].class)), End.OUT, List.of()));
  }

  /** The gap that a walk leaves if it is cut short. */
  String unfinished() {
    return "Tab had not come to an end after %d stops.".formatted(stops.size());
  }

  Set<String> names() {
    return stops.stream().map(Stop::name).collect(Collectors.toSet());
  }
}
