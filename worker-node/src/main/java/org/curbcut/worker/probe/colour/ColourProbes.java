package org.curbcut.worker.probe.colour;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of colour, and of what is drawn. */
public final class ColourProbes {
  private ColourProbes() {}

  public static List<Probe> all() {
    return List.of();
  }
}
