package org.curbcut.probes.rule.keyboard;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of keyboard operation. */
public final class KeyboardProbes {
  private KeyboardProbes() {}

  public static List<Probe> all() {
    return List.of(new KeyboardProbe(), new FocusTrapProbe());
  }
}
