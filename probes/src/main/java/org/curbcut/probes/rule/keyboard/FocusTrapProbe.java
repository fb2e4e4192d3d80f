package org.curbcut.probes.rule.keyboard;

import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;

/** 2.1.2: wherever a keyboard can put focus, a keyboard can take it away again. */
final class FocusTrapProbe implements ActingProbe {
  @Override
  public String name() {
    return "probe_focus_traps";
  }

  @Override
  public String description() {
    return "Walks the page, and the dialogs that its buttons open, with Tab and Shift+Tab. Where"
        + " focus loops, tries Escape, arrows, the loop's controls and the keys that the"
        + " page names.";
  }

  /** Only a script can hold focus. */
  @Override
  public Optional<Observation> glance(Tab resting) {
    if (!resting.listeners().isEmpty() || !resting.find("script", 1).isEmpty()) {
      return Optional.empty();
    }
    return Walk.predicted(resting, List.of())
        .map(
            walk -> {
              Findings findings = new Findings("2.1.2");
              walk.stops()
                  .forEach(s -> findings.pass(s.element(), TrapSearch.CHECK, "Focus can move on."));
              return findings.observation(
                  "No script can hold focus. Focus stops: %d.".formatted(walk.stops().size()));
            });
  }

  @Override
  public Observation run(Tab tab) {
    return new TrapSearch(new Driver(tab)).run();
  }
}
