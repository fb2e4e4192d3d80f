package org.curbcut.probes.rule.name;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of names, roles and values. */
public final class NameProbes {
  private NameProbes() {}

  public static List<Probe> all() {
    return List.of(new NameProbe());
  }
}
