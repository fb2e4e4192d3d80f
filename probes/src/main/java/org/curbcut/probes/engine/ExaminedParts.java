package org.curbcut.probes.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.explore.SiteMemory;
import org.curbcut.probes.explore.state.StatePart;
import org.curbcut.probes.rule.Probe;

/**
 * Knows the parts that a probe need not be run on, since it has seen their like. A probe that reads
 * words goes by those, and any other by how the elements are built.
 */
final class ExaminedParts {
  /** The probe found nothing to report or to ask. */
  private record Sound() {}

  private final SiteMemory.View site;

  /** What has had no violation on this page. Its questions are asked once. */
  private final Set<String> unviolated = new HashSet<>();

  ExaminedParts(SiteMemory.View site) {
    this.site = site;
  }

  boolean covers(Probe probe, PageState state, StatePart part) {
    return keysOf(probe, state, part).stream()
        .allMatch(key -> unviolated.contains(key) || site.recall(Sound.class, key).isPresent());
  }

  /** The output for the same part in the same place on another page of the site. */
  Optional<Observation> recall(Probe probe, PageState state, StatePart part) {
    return site.recall(Observation.class, placeOf(probe, state, part));
  }

  void note(Probe probe, PageState state, StatePart part, Observation seen) {
    // What differs in a variant is reported less what fails at rest, and that depends on the page.
    if (state.steps().isEmpty()) {
      return;
    }
    site.remember(placeOf(probe, state, part), seen);
    if (seen.items(Item.Kind.VIOLATION).isEmpty()) {
      List<String> keys = keysOf(probe, state, part);
      unviolated.addAll(keys);
      if (seen.gap() == null && seen.items(Item.Kind.CANDIDATE).isEmpty()) {
        keys.forEach(key -> site.remember(key, new Sound()));
      }
    }
  }

  private static List<String> keysOf(Probe probe, PageState state, StatePart part) {
    return probe.reach().readsWords()
        ? List.of(probe.name() + part.words())
        : part.builds().stream().map(build -> probe.name() + state.variant() + build).toList();
  }

  private static String placeOf(Probe probe, PageState state, StatePart part) {
    return probe.name() + state.variant() + part.template() + part.words() + part.roots();
  }
}
