package org.curbcut.worker.probe.time;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of time limits, movement and flashes. */
public final class TimeProbes {
  private TimeProbes() {}

  public static List<Probe> all() {
    return List.of(new ClockProbe());
  }
}
