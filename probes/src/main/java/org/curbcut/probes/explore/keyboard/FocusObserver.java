package org.curbcut.probes.explore.keyboard;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.curbcut.browser.Frame;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.record.keyboard.FocusSightings;
import org.curbcut.probes.record.keyboard.Indicator;
import org.curbcut.probes.record.keyboard.TabOrder;
import org.jspecify.annotations.Nullable;

/** Collects what the page reports as each stop first receives focus. */
final class FocusObserver {
  private static final int MAX_COVERED_BY_ONE = 5;

  /**
   * What is new at one arrival.
   *
   * @param reached the element that first received focus, unless it has before
   * @param focused the element that then has it, unless it has had it before
   * @param kind the same for stops that show focus alike
   * @param styles given for the first of a kind
   */
  record Sighting(
      @Nullable Element reached,
      FocusSightings.@Nullable ContextChange context,
      @Nullable String focused,
      FocusSightings.@Nullable Cover cover,
      FocusSightings.@Nullable Blocked blocked,
      @Nullable String kind,
      Indicator.@Nullable Styles styles) {}

  private final Driver driver;
  private final IndicatorCamera camera;
  private final Map<String, FocusSightings.Arrival> arrivals = new LinkedHashMap<>();
  private final Set<String> order = new LinkedHashSet<>();
  private final Set<String> breaks = new HashSet<>();
  private final Map<String, Indicator> indicators = new LinkedHashMap<>();
  private final Map<String, Integer> alike = new HashMap<>();
  private final Map<String, FocusSightings.Cover> covers = new LinkedHashMap<>();
  private final Map<String, Integer> coveredBy = new HashMap<>();
  private final Map<String, Integer> pressesTo = new LinkedHashMap<>();
  private FocusSightings.@Nullable Blocked blocked;
  private int presses;
  private boolean broken;

  FocusObserver(Driver driver) {
    this.driver = driver;
    this.camera = new IndicatorCamera(driver);
  }

  /** Observes the first walk, and counts its presses. */
  Walk forward(Supplier<Walk> walk) {
    return driver.watching(
        Driver.Watch.EVERYTHING,
        (frame, arrival) -> {
          presses += frame.owner().isEmpty() ? 1 : 0;
          Sighting seen = arrival.sighting();
          if (seen != null && seen.reached() != null) {
            pressesTo.putIfAbsent(seen.reached().selector(), presses);
          }
          take(frame, seen, false);
        },
        walk);
  }

  /** Observes a walk that does not follow from the last. */
  Walk resumed(Supplier<Walk> walk) {
    broken = true;
    return driver.watching(
        Driver.Watch.EVERYTHING, (frame, arrival) -> take(frame, arrival.sighting(), false), walk);
  }

  Walk backward(Supplier<Walk> walk) {
    return driver.watching(
        Driver.Watch.COVERS, (frame, arrival) -> take(frame, arrival.sighting(), true), walk);
  }

  boolean hasSeen(String name) {
    FocusSightings.Arrival arrival = arrivals.get(name);
    return order.contains(name) || (arrival != null && arrival.change() != null);
  }

  private void take(Frame frame, @Nullable Sighting seen, boolean backward) {
    if (seen == null) {
      return;
    }
    if (seen.reached() != null) {
      arrivals.putIfAbsent(
          seen.reached().selector(), new FocusSightings.Arrival(seen.reached(), seen.context()));
    }
    FocusSightings.Cover cover = seen.cover();
    if (cover != null
        && !covers.containsKey(cover.element().selector())
        && coveredBy.merge(cover.layer(), 1, Integer::sum) <= MAX_COVERED_BY_ONE) {
      covers.put(
          cover.element().selector(),
          new FocusSightings.Cover(
              cover.element(), cover.layer(), cover.position(), cover.scrolled(), backward));
    }
    blocked = blocked == null ? seen.blocked() : blocked;
    if (seen.focused() == null || !order.add(seen.focused())) {
      return;
    }
    if (broken) {
      breaks.add(seen.focused());
      broken = false;
    }
    if (seen.kind() != null) {
      String kind = frame.owner() + seen.kind();
      alike.merge(kind, 1, Integer::sum);
      if (seen.styles() != null && !indicators.containsKey(kind)) {
        indicators.put(
            kind, new Indicator(seen.styles(), 1, camera.compare(frame, kind, seen.styles())));
      }
    }
  }

  /** Also compares the order of the stops with the layout, which takes focus away. */
  FocusSightings sightings(boolean whole) {
    List<Indicator> counted =
        indicators.entrySet().stream()
            .map(
                each ->
                    new Indicator(
                        each.getValue().styles(),
                        alike.getOrDefault(each.getKey(), 1),
                        each.getValue().screenshots()))
            .toList();
    return new FocusSightings(
        List.copyOf(arrivals.values()),
        counted,
        List.copyOf(covers.values()),
        blocked,
        driver.everywhere(TabOrder.class, "tabOrder", order, breaks),
        pressesTo,
        whole);
  }
}
