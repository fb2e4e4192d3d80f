package org.curbcut.probes.explore.keyboard;

import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.curbcut.browser.Frame;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.record.keyboard.FocusSightings;
import org.curbcut.probes.record.keyboard.Indicator;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabOrder;
import org.jspecify.annotations.Nullable;

/** Collects what the page reports as each stop first receives focus. */
final class FocusObserver {

  /**
   * What is new at one arrival.
   *
   * @param reached the element that first received focus, unless it has before
   * @param focused the element that then has it, unless it has had it before
   * @param kind the same for stops that show focus alike
   * @param drawing given with {@code styles}; the same for stops of any kind that are drawn alike
   * @param styles given for the first of a kind
   * @param alike stops of the same look that are not given focus
   */
  record Sighting(
      @Nullable Element reached,
      FocusSightings.@Nullable ContextChange context,
      @Nullable Element focused,
      FocusSightings.@Nullable Cover cover,
      FocusSightings.@Nullable Blocked blocked,
      @Nullable String kind,
      @Nullable String drawing,
      Indicator.@Nullable Styles styles,
      @Nullable List<Element> alike) {}

  /**
   * Some of the visits to a frame's stops. Its order and covers come with the first.
   *
   * @param whole whether a stop of each look has had focus, once all are {@code done}
   */
  record Visits(
      List<Driver.Arrival> arrivals,
      @Nullable TabOrder order,
      List<FocusSightings.Cover> covers,
      boolean done,
      boolean whole) {}

  private final Driver driver;
  private final IndicatorCamera camera;
  private final Map<String, FocusSightings.Arrival> arrivals = new LinkedHashMap<>();
  private final Set<String> order = new LinkedHashSet<>();
  private final Set<String> breaks = new HashSet<>();
  private final Map<String, Indicator> indicators = new LinkedHashMap<>();
  private final Map<String, List<Element>> alike = new HashMap<>();
  private final Map<String, FocusSightings.Cover> covers = new LinkedHashMap<>();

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

  /** Only a {@code pinned} layer can cover other stops than it did on the way forward. */
  Walk backward(boolean pinned, Supplier<Walk> walk) {
    return driver.watching(
        pinned ? Driver.Watch.COVERS : Driver.Watch.NOTHING,
        (frame, arrival) -> take(frame, arrival.sighting(), true),
        walk);
  }

  /**
   * Gives focus to the stops of the scope, without a walk.
   *
   * @param placed whether their order, covers and scripts matter, and not only their looks
   * @param changed if given, only these are visited, and those that cannot be seen
   */
  FocusSightings visit(boolean placed, @Nullable List<String> changed, Consumer<Stop> visited) {
    List<TabOrder> orders = new ArrayList<>();
    // After a real click, the browser shows focus again only once a real key has been pressed.
    driver.press("Shift");
    boolean whole = true;
    for (Frame frame : driver.frames()) {
      Object wanted = changed == null ? NullNode.getInstance() : changed;
      Visits some =
          Driver.read(frame.call(Driver.SCRIPT, "beginVisits", placed, wanted), Visits.class);
      Optional.ofNullable(some.order()).ifPresent(orders::add);
      some.covers().forEach(cover -> covers.putIfAbsent(cover.element().selector(), cover));
      while (true) {
        for (Driver.Arrival arrival : some.arrivals()) {
          Optional.ofNullable(arrival.stop()).ifPresent(visited);
          take(frame, arrival.sighting(), false);
        }
        if (some.done()) {
          break;
        }
        some = Driver.read(frame.call(Driver.SCRIPT, "visit"), Visits.class);
      }
      whole &= some.whole();
    }
    return sightings(orders, whole);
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
    if (cover != null) {
      covers.putIfAbsent(
          cover.element().selector(),
          new FocusSightings.Cover(
              cover.element(),
              cover.layer(),
              cover.position(),
              cover.panel(),
              cover.scrolled(),
              backward));
    }
    blocked = blocked == null ? seen.blocked() : blocked;
    Element focused = seen.focused();
    if (focused == null || !order.add(focused.selector())) {
      return;
    }
    if (broken) {
      breaks.add(focused.selector());
      broken = false;
    }
    if (seen.kind() != null) {
      String kind = frame.owner() + seen.kind();
      List<Element> others = alike.computeIfAbsent(kind, k -> new ArrayList<>());
      if (seen.styles() != null && seen.drawing() != null && !indicators.containsKey(kind)) {
        indicators.put(
            kind,
            new Indicator(
                seen.styles(),
                others,
                camera.compare(frame, kind, frame.owner() + seen.drawing(), seen.styles())));
      } else {
        others.add(focused);
      }
      if (seen.alike() != null) {
        others.addAll(seen.alike());
      }
    }
  }

  /** Also compares the order of the stops with the layout, which takes focus away. */
  FocusSightings sightings(boolean whole) {
    return sightings(driver.everywhere(TabOrder.class, "tabOrder", order, breaks), whole);
  }

  private FocusSightings sightings(List<TabOrder> orders, boolean whole) {
    return new FocusSightings(
        List.copyOf(arrivals.values()),
        List.copyOf(indicators.values()),
        List.copyOf(covers.values()),
        blocked,
        orders,
        pressesTo,
        whole);
  }
}
