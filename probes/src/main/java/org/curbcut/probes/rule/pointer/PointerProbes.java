package org.curbcut.probes.rule.pointer;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of pointer, motion and shortcut input. */
public final class PointerProbes {
  private PointerProbes() {}

  public static List<Probe> all() {
    return List.of(new ShortcutProbe(), new GestureProbe(), new MotionProbe());
  }
}
