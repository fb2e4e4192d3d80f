package org.curbcut.worker.probe.pointer;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of pointer, motion and shortcut input. */
public final class PointerProbes {
  private PointerProbes() {}

  public static List<Probe> all() {
    return List.of(new ShortcutProbe(), new GestureProbe(), new MotionProbe());
  }
}
