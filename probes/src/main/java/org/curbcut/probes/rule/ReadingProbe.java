package org.curbcut.probes.rule;

import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;

/** A probe whose rules need only the page at rest, and so run in it. */
public non-sealed interface ReadingProbe extends Probe {
  /** The tab refuses actions, and other probes read the same load. */
  Observation run(Tab resting);
}
