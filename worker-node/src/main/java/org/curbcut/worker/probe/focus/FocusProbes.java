package org.curbcut.worker.probe.focus;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of what happens as focus moves. */
public final class FocusProbes {
  private FocusProbes() {}

  public static List<Probe> all() {
    return List.of(new FocusProbe(), new PopupProbe());
  }
}
