package org.curbcut.probes.rule;

import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;

/**
 * A reading probe that is all script: its function {@code inspect} runs in every frame, with {@code
 * curbcut.ax} ready, and returns items.
 *
 * @param subject what it looks at, as a plural that can follow "Looked at"
 */
public record ScriptProbe(
    String name, String description, String subject, Script script, Reach reach)
    implements ReadingProbe {
  @Override
  public Observation run(Tab tab) {
    tab.shareAccessibility();
    return Destinations.add(
        tab, Items.observe(tab, subject, Items.of(Readings.everywhere(tab, script, "inspect"))));
  }
}
