package org.curbcut.probes.explore.keyboard;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk.End;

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

  /** Steps in one call into the page, which must not run for long. */
  private static final int STRIDE = 100;

  /** Walks from wherever focus is. Two free stops in a row count as a way out. */
  static Walk from(Driver driver, String key) {
    return from(driver, key, driver.free());
  }

  /** As above, with other stops that are known to lead out. */
  static Walk from(Driver driver, String key, Set<String> known) {
    int stride = known.equals(driver.free()) ? STRIDE : 1;
    Deque<Optional<Stop>> ahead = new ArrayDeque<>();
    Map<String, Stop> stops = new LinkedHashMap<>();
    Map<String, Integer> visits = new HashMap<>();
    List<String> path = new ArrayList<>();
    int inner = 0;
    while (stops.size() < driver.mostStops()) {
      if (ahead.isEmpty()) {
        ahead.addAll(driver.stride(key, stride));
      }
      Stop stop = ahead.remove().orElse(null);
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

  /**
   * Walks on from where this left the page, which is its other end, up to the stops already met.
   */
  Walk completed(Driver driver, String key) {
    if (end != End.OUT) {
      return this;
    }
    Set<String> met = names();
    Walk rest = from(driver, key, met);
    return new Walk(
        Stream.concat(stops.stream(), rest.stops().stream().filter(s -> !met.contains(s.name())))
            .toList(),
        rest.end(),
        rest.loop());
  }

  /** The gap that a walk leaves if it is cut short. */
  String unfinished() {
    return "Tab had not come to an end after %d stops.".formatted(stops.size());
  }

  Set<String> names() {
    return stops.stream().map(Stop::name).collect(Collectors.toSet());
  }
}
