package org.curbcut.probes.rule.layout;

import java.util.List;
import java.util.Set;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ReadingProbe;
import org.curbcut.probes.rule.Readings;

/** Measures pointer targets and the room around them. */
final class TargetProbe implements ReadingProbe {
  private static final Script SCRIPT = Script.of(TargetProbe.class, "rule/layout/target-size");
  private static final Set<String> PRESSES =
      Set.of("click", "mousedown", "mouseup", "pointerdown", "pointerup", "touchstart", "touchend");

  @Override
  public String name() {
    return "probe_target_size";
  }

  @Override
  public String description() {
    return "Measures everything that can be clicked. Reports targets under 24 by 24 pixels that"
        + " are too close to another and fall under no exception.";
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.CONTROL).in(Variant.NARROW).readingPlaces();
  }

  @Override
  public Observation run(Tab tab) {
    List<String> listening =
        tab.listeners().stream()
            .filter(listener -> PRESSES.contains(listener.type()))
            .map(Listener::target)
            .distinct()
            .toList();
    return Items.observe(
        tab, "pointer targets", Items.of(Readings.everywhere(tab, SCRIPT, "inspect", listening)));
  }
}
