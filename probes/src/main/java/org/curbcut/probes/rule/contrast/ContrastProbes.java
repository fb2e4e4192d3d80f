package org.curbcut.probes.rule.contrast;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of colour contrast. */
public final class ContrastProbes {
  private ContrastProbes() {}

  public static List<Probe> all() {
    return List.of(new ContrastProbe());
  }
}
