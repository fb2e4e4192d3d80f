package org.curbcut.worker.probe.keyboard;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of keyboard operation. */
public final class KeyboardProbes {
  private KeyboardProbes() {}

  public static List<Probe> all() {
    return List.of(new KeyboardProbe(), new FocusTrapProbe());
  }
}
