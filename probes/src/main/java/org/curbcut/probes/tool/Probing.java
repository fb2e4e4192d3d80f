package org.curbcut.probes.tool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.curbcut.browser.Opening;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Evidence;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.Visit;

/**
 * Runs probes on one page: on its resting load where they only look, and on both sides of a modal.
 */
final class Probing {
  private final RestingPages resting;
  private final Attempts attempts;
  private final String key;

  /** {@code key} is equal for all who may share the page's resting load. */
  Probing(RestingPages resting, Attempts attempts, String key) {
    this.resting = resting;
    this.attempts = attempts;
    this.key = key;
  }

  Observation run(Probe probe) {
    boolean onlyUser = probe.standsAlone() && !resting.has(key + false);
    try {
      return aroundModal(probe);
    } finally {
      if (onlyUser) {
        resting.drop(key + false);
        resting.drop(key + true);
      }
    }
  }

  private Observation aroundModal(Probe probe) {
    Observation front = observe(probe, false);
    if (!atRest(false, Visit::hasModal)) {
      return front;
    }
    if (atRest(true, Visit::hasModal)) {
      return front.withGap(
          "The page opens a modal dialog that neither Escape nor its buttons closed, so what lies"
              + " behind it was not inspected.");
    }
    Observation dialog = atRest(false, visit -> visit.withinModal(front));
    Observation behind = observe(probe, true);
    Map<List<Object>, Item> items = new LinkedHashMap<>();
    Stream.concat(dialog.items().stream(), behind.items().stream())
        .forEach(
            i ->
                items.putIfAbsent(
                    List.of(i.element().selector(), i.check(), i.kind(), i.criteria()), i));
    return new Observation(
        behind.summary()
            + " The modal dialog that opens with the page was inspected first, then closed.",
        List.copyOf(items.values()),
        behind.text(),
        behind.scope(),
        behind.images(),
        behind.gap() == null ? front.gap() : behind.gap());
  }

  private Observation observe(Probe probe, boolean pastModal) {
    return atRest(pastModal, visit -> visit.glance(probe))
        .orElseGet(
            () -> {
              try (Tab tab = attempts.load(new Opening(probe.prelude(), pastModal))) {
                return Evidence.gather(probe, tab);
              }
            });
  }

  private <T> T atRest(boolean pastModal, Function<Visit, T> work) {
    return resting.use(key + pastModal, () -> attempts.load(new Opening("", pastModal)), work);
  }
}
