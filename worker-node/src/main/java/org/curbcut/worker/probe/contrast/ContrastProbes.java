package org.curbcut.worker.probe.contrast;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of colour contrast. */
public final class ContrastProbes {
  private ContrastProbes() {}

  public static List<Probe> all() {
    return List.of(new ContrastProbe());
  }
}
