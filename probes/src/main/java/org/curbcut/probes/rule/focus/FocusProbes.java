package org.curbcut.probes.rule.focus;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of what happens as focus moves. */
public final class FocusProbes {
  private FocusProbes() {}

  public static List<Probe> all() {
    return List.of(new FocusProbe(), new PanelProbe());
  }
}
