package org.curbcut.probes.rule.colour;

import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ReadingProbe;
import org.curbcut.probes.rule.Readings;

/**
 * A probe of how a page looks, whose function {@code inspect} runs in every frame.
 *
 * @param subject what it looks at, as a plural that can follow "Looked at"
 */
public record PaintProbe(
    String name, String description, String subject, Script script, Reach reach)
    implements ReadingProbe {
  @Override
  public Observation run(Tab tab) {
    return Items.observe(tab, subject, Items.of(Readings.everywhere(tab, script, "inspect")));
  }
}
