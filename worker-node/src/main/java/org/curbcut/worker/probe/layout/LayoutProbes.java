package org.curbcut.worker.probe.layout;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of layout at other sizes and spacings. */
public final class LayoutProbes {
  private LayoutProbes() {}

  public static List<Probe> all() {
    return List.of();
  }
}
