package org.curbcut.probes.rule;

import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;

/** A probe that never acts on the page or changes it, and so needs no load of its own. */
public interface ReadingProbe extends Probe {
  @Override
  default Optional<Observation> glance(Tab resting) {
    return Optional.of(run(resting));
  }
}
