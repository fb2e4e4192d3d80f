package org.curbcut.probes.engine;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.ScriptException;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.explore.SiteMemory;
import org.curbcut.probes.explore.state.ShownState;
import org.curbcut.probes.explore.state.StatePart;
import org.curbcut.probes.explore.state.StateSearch;
import org.curbcut.probes.explore.state.Unopened;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.Reach;

/** Runs each probe in the states and variants of a page that it bears on. */
final class StateExaminer {
  private final Exploration whole;
  private final List<Probe> probes;
  private final Map<String, StateFindings> findings = new HashMap<>();

  /** The probes, templates and words that have been examined, and those that had a violation. */
  private final Set<String> examined = new HashSet<>();

  private final Set<String> failing = new HashSet<>();

  private StateExaminer(Exploration whole, List<Probe> probes) {
    this.whole = whole;
    this.probes = probes;
    probes.forEach(
        probe -> findings.put(probe.name(), new StateFindings(whole.outputOf(probe.name()))));
  }

  /** Adds to the output that the probes have given for the page at rest. */
  static void addTo(Exploration whole, List<Probe> asked) {
    List<Probe> probes =
        asked.stream()
            .filter(probe -> whole.outputs().containsKey(probe.name()))
            .filter(probe -> !probe.reach().equals(Reach.RESTING))
            .toList();
    if (probes.isEmpty()) {
      return;
    }
    try {
      whole.outputs().putAll(whole.step("states", () -> new StateExaminer(whole, probes).run()));
    } catch (InspectionException e) {
      String gap = "Revealed content was not inspected. " + whole.ofThisStep(e).getMessage();
      probes.forEach(
          probe -> whole.outputs().put(probe.name(), whole.outputOf(probe.name()).withGap(gap)));
    }
  }

  private Map<String, Observation> run() {
    Set<Variant> variants = EnumSet.noneOf(Variant.class);
    // The page behind a dialog that it loads with is explored apart, and varied there.
    boolean free = whole.load().modal() == null;
    if (free) {
      probes.forEach(probe -> variants.addAll(probe.reach().variants()));
    }
    List<Unopened> unopened = search(variants);
    Map<String, Observation> outputs = new HashMap<>();
    for (Probe probe : probes) {
      List<Unopened> gaps =
          unopened.stream().filter(part -> free && probe.reach().bearsOn(part.content())).toList();
      outputs.put(probe.name(), findingsOf(probe.name()).joined(gaps));
    }
    return outputs;
  }

  /** What was found before a state broke the page still counts. */
  private List<Unopened> search(Set<Variant> variants) {
    try {
      return StateSearch.run(whole.page(), variants, this::examine);
    } catch (InspectionException | ScriptException e) {
      RuntimeException failure = whole.ofThisStep(e);
      whole.page().close();
      findings.values().forEach(found -> found.addFailure("In a revealed state", failure));
      return List.of();
    }
  }

  private void examine(ShownState shown) {
    List<Probe> wanted = probes.stream().filter(probe -> isWanted(probe, shown)).toList();
    SiteMemory.View site = whole.page().site();
    Map<String, Observation> outputs = new LinkedHashMap<>();
    for (Probe probe : wanted) {
      siteKey(probe, shown)
          .flatMap(key -> site.recall(Observation.class, key))
          .ifPresent(known -> outputs.put(probe.name(), known));
    }
    List<Probe> toRun = wanted.stream().filter(p -> !outputs.containsKey(p.name())).toList();
    if (!toRun.isEmpty()) {
      Exploration inner = new Exploration(whole, shown, batch -> inScope(shown, batch));
      inner.run(toRun);
      shown.takeBack(inner.page());
      outputs.putAll(inner.outputs());
      inner
          .failures()
          .forEach((probe, e) -> findingsOf(probe).addFailure(shown.state().describe(), e));
    }
    for (Probe probe : wanted) {
      Observation seen = outputs.get(probe.name());
      if (seen != null) {
        siteKey(probe, shown).ifPresent(key -> site.remember(key, seen));
        findingsOf(probe.name()).add(shown.state(), seen);
        if (!seen.items(Item.Kind.VIOLATION).isEmpty()) {
          shown.part().ifPresent(part -> failing.add(templateKey(probe, shown.state(), part)));
        }
      }
    }
  }

  private boolean isWanted(Probe probe, ShownState shown) {
    Reach reach = probe.reach();
    PageState state = shown.state();
    Variant variant = state.variant();
    if (variant != null && !reach.variants().contains(variant)) {
      return false;
    }
    StatePart part = shown.part().orElse(null);
    if (variant == Variant.NARROW && state.steps().isEmpty() && reach.readsPlaces()) {
      return part == null;
    }
    if (part == null) {
      return variant == Variant.DARK;
    }
    String template = templateKey(probe, state, part);
    return reach.bearsOn(part.content())
        && (examined.add(reach.readsWords() ? probe.name() + part.words() : template)
            || failing.contains(template));
  }

  /** Drops, before any crop is made, what lies outside the state's part or is known already. */
  private Map<String, Observation> inScope(ShownState shown, Map<String, Observation> batch) {
    Set<String> within =
        shown.within(
            batch.values().stream()
                .flatMap(seen -> seen.items().stream())
                .map(item -> item.element().selector())
                .distinct()
                .toList());
    Map<String, Observation> kept = new HashMap<>();
    batch.forEach(
        (probe, seen) ->
            kept.put(
                probe,
                seen.withItems(
                    seen.items().stream()
                        // An item with steps of its own was found past the part.
                        .filter(
                            item ->
                                item.state() != null || within.contains(item.element().selector()))
                        .filter(item -> !findingsOf(probe).repeats(shown.state(), item))
                        .toList())));
    return kept;
  }

  private static String templateKey(Probe probe, PageState state, StatePart part) {
    return probe.name() + state.variant() + part.template();
  }

  /** Equal for a part that a site repeats in the same place on another page. */
  private static Optional<String> siteKey(Probe probe, ShownState shown) {
    return shown
        .part()
        .filter(part -> !shown.state().steps().isEmpty())
        .map(part -> templateKey(probe, shown.state(), part) + part.words() + part.roots());
  }

  private StateFindings findingsOf(String probe) {
    return requireNonNull(findings.get(probe));
  }
}
