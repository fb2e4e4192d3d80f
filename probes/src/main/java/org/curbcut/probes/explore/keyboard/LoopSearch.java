package org.curbcut.probes.explore.keyboard;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.curbcut.probes.record.keyboard.Loop;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk;
import org.jspecify.annotations.Nullable;

/** Collects the stops of walks, and looks for the way out of each loop that one ends in. */
final class LoopSearch {
  private static final int MAX_LOOPS = 30;

  private final Driver driver;
  private final Map<String, Stop> stops = new LinkedHashMap<>();
  private final List<Loop> loops = new ArrayList<>();
  private final Set<String> searched = new HashSet<>();
  private final Set<String> unexamined = new LinkedHashSet<>();

  LoopSearch(Driver driver) {
    this.driver = driver;
  }

  void add(Stop stop) {
    stops.putIfAbsent(stop.name(), stop);
  }

  /** Takes in a walk. If it ended in a loop, focus must still be there. */
  void follow(Walk walk, String direction, @Nullable String opener) {
    add(walk);
    List<String> names = walk.loop().stream().map(Stop::name).toList();
    if (searched.containsAll(names)) {
      return;
    }
    if (loops.size() == MAX_LOOPS) {
      unexamined.add("Only the first %d loops were examined.".formatted(MAX_LOOPS));
      return;
    }
    searched.addAll(names);
    Escape escape = new Escape(driver, walk, direction);
    Loop loop = escape.report(escape.find(opener != null).orElse(null), opener, stops.values());
    loops.add(loop);
    if (loop.exit() == null) {
      loop.region().forEach(stop -> searched.add(stop.name()));
    } else if (!escape.onward().isEmpty()) {
      escape.onward().forEach(this::add);
      follow(escape.onward().get(escape.onward().size() - 1), direction, opener);
    }
  }

  private void add(Walk walk) {
    walk.stops().forEach(this::add);
    if (walk.end() == TabWalk.End.CUT_SHORT) {
      unexamined.add(walk.unfinished());
    }
  }

  /** Takes in loops that an earlier search has examined. */
  void addLoops(List<Loop> known) {
    loops.addAll(known);
  }

  boolean hasMet(String name) {
    return stops.containsKey(name);
  }

  List<Stop> stops() {
    return List.copyOf(stops.values());
  }

  List<Loop> loops() {
    return List.copyOf(loops);
  }

  List<String> unexamined() {
    return List.copyOf(unexamined);
  }
}
