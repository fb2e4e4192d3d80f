package org.curbcut.probes.rule;

import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;

/** A probe that explores for itself, on a load of its own that runs in real time. */
public non-sealed interface ActingProbe extends Probe {
  default Optional<Observation> glance(Tab resting) {
    return Optional.empty();
  }

  default String prelude() {
    return "";
  }

  Observation run(Tab tab);
}
