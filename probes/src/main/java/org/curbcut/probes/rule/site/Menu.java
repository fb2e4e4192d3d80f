package org.curbcut.probes.rule.site;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;

/**
 * A block of navigation.
 *
 * @param controls by job, in page order
 */
record Menu(Map<String, Control> controls) {
  /** The same block on another page: the one that has most of these jobs, if it has enough. */
  Optional<Menu> twinAmong(List<Menu> others) {
    return others.stream()
        .filter(other -> likeness(other) >= 0.4 && sharedWith(other).size() >= 2)
        // A header and a footer often hold the same links, each in an order of its own.
        .max(
            Comparator.<Menu, Boolean>comparing(
                    other -> other.first().place().equals(first().place()))
                .thenComparingDouble(this::likeness)
                .thenComparing(other -> other.first().menu().equals(first().menu())));
  }

  private double likeness(Menu other) {
    int shared = sharedWith(other).size();
    return (double) shared / (controls.size() + other.controls.size() - shared);
  }

  /** The controls whose jobs the other menu has too, in this menu's order. */
  List<Control> sharedWith(Menu other) {
    return controls.values().stream().filter(c -> other.controls.containsKey(c.job())).toList();
  }

  Control first() {
    return controls.values().iterator().next();
  }

  /** The block itself, as evidence names it. */
  Element element(Tab tab) {
    return tab.find(first().menu(), 1).stream().findFirst().orElse(first().element());
  }
}
