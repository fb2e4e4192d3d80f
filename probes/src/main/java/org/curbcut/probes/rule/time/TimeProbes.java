package org.curbcut.probes.rule.time;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of time limits, movement and flashes. */
public final class TimeProbes {
  private TimeProbes() {}

  public static List<Probe> all() {
    return List.of(new ClockProbe());
  }
}
