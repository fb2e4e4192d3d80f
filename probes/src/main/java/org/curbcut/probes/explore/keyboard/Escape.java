package org.curbcut.probes.explore.keyboard;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.Incident;
import org.curbcut.probes.record.keyboard.Loop;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk;
import org.jspecify.annotations.Nullable;

/** One search for a way out of a loop that focus is in now. It uses keys alone. */
final class Escape {
  /** The most stops on which each key is tried. */
  private static final int MAX_STOPS = 40;

  private static final List<String> ARROWS =
      List.of("ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft");

  private final Driver driver;
  private final String direction;
  private final List<Stop> stops;
  private final Set<String> loop;
  private final Set<String> tabbables;
  private final Map<String, Stop> region = new LinkedHashMap<>();
  private final Set<String> tried = new LinkedHashSet<>();
  private final List<Walk> onward = new ArrayList<>();
  private boolean recalled;
  private boolean leftByLink;
  private boolean leftByButton;

  Escape(Driver driver, Walk walk, String direction) {
    this.driver = driver;
    this.direction = direction;
    this.stops = walk.loop();
    this.tabbables = Set.copyOf(driver.everywhere(String.class, "tabbables"));
    this.loop = walk.loop().stream().map(Stop::name).collect(Collectors.toSet());
    walk.loop().forEach(stop -> region.put(stop.name(), stop));
  }

  /**
   * The key that got focus out, if one did.
   *
   * @param opened whether a button has brought the loop up
   */
  Optional<String> find(boolean opened) {
    // Most dialogs close at once, which spares a walk round them in each direction.
    if (opened && stops.stream().allMatch(Stop::inDialog)) {
      tried.add("Escape");
      Optional<Stop> next = driver.operate("Escape");
      if (next.filter(Stop::inDialog).isEmpty() && isOut(next)) {
        return Optional.of("Escape");
      }
    }
    tried.add(opposite());
    if (walksOut()) {
      return Optional.of(opposite());
    }
    // Enter comes twice, since a box may have to be ticked first; it may also bring up help.
    return first(List.of("Escape"))
        .or(() -> first(NamedKeys.of(driver)))
        .or(() -> first(List.of("Enter", "Space", "Enter")))
        .or(
            () ->
                first(
                    NamedKeys.orLetters(driver).stream().filter(k -> !tried.contains(k)).toList()))
        .or(() -> first(ARROWS));
  }

  private Optional<String> first(List<String> keys) {
    for (String key : keys) {
      tried.add(key);
      if (releases(key)) {
        return Optional.of(key);
      }
    }
    return Optional.empty();
  }

  /** Tries the key on each stop in turn, going round one way and then the other. */
  private boolean releases(String key) {
    for (String onwards : List.of(direction, opposite())) {
      Set<String> done = new HashSet<>();
      Stop here = driver.focus().orElse(null);
      while (here != null && done.size() < MAX_STOPS && done.add(here.name())) {
        driver.tab().takeIncidents();
        if (isOut(driver.operate(key))) {
          return true;
        }
        if (driver.tab().takeIncidents().stream()
            .anyMatch(i -> i.kind() == Incident.Kind.NAVIGATION)) {
          leftByLink |= here.destination() != null;
          leftByButton |= here.destination() == null;
        }
        Optional<Stop> next = driver.move(onwards);
        recalled |= next.filter(Stop::recalled).isPresent();
        if (next.isEmpty() || isOut(next)) {
          return true;
        }
        here = driver.focus().orElse(null);
      }
      // The first key goes both ways regardless, to learn whether either leaves the page for a
      // moment.
      if (done.containsAll(region.keySet()) && !key.equals("Escape")) {
        break;
      }
    }
    return false;
  }

  private boolean isOut(Optional<Stop> stop) {
    String name = stop.map(Stop::name).orElse("");
    if (region.containsKey(name)) {
      return false;
    }
    if (!tabbables.contains(name)) {
      // It may be a part of the same component, such as help that has just appeared.
      return walksOut();
    }
    onward.add(new Walk(stop.stream().toList(), TabWalk.End.OUT, List.of()));
    onward.add(Walk.from(driver, direction));
    return true;
  }

  /** Whether Tab or Shift+Tab now leaves the page, or at least never leads back into the loop. */
  private boolean walksOut() {
    Walk back = Walk.from(driver, opposite());
    Walk last = back.end() == TabWalk.End.LOOP ? Walk.from(driver, direction) : back;
    if (last.loop().stream().noneMatch(stop -> loop.contains(stop.name()))) {
      onward.add(back);
      onward.add(last);
      return true;
    }
    Stream.concat(back.stops().stream(), last.stops().stream())
        .forEach(stop -> region.putIfAbsent(stop.name(), stop));
    return false;
  }

  private String opposite() {
    return direction.equals(Walk.FORWARD) ? Walk.BACKWARD : Walk.FORWARD;
  }

  /** {@code met} are the page's stops, in the order in which focus first came to them. */
  Loop report(@Nullable String exit, @Nullable String opener, Collection<Stop> met) {
    Map<String, Stop> ordered = new LinkedHashMap<>();
    Stream.concat(met.stream(), region.values().stream())
        .filter(stop -> region.containsKey(stop.name()))
        .forEach(stop -> ordered.putIfAbsent(stop.name(), stop));
    return new Loop(
        stops,
        direction,
        opener,
        exit,
        List.copyOf(tried),
        List.copyOf(ordered.values()),
        region.size() > MAX_STOPS,
        recalled,
        leftByLink,
        leftByButton,
        region.keySet().containsAll(driver.tabbables()));
  }

  /** The walks made once focus was out; the last may have ended in another loop, where focus is. */
  List<Walk> onward() {
    return onward;
  }
}
