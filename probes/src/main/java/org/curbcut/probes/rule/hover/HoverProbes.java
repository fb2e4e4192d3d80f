package org.curbcut.probes.rule.hover;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of content that appears on hover or focus. */
public final class HoverProbes {
  private HoverProbes() {}

  public static List<Probe> all() {
    return List.of(new PopupProbe());
  }
}
