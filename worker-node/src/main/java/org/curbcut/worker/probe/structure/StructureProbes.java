package org.curbcut.worker.probe.structure;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of structure and markup. */
public final class StructureProbes {
  private StructureProbes() {}

  public static List<Probe> all() {
    return List.of();
  }
}
