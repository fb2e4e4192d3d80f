package org.curbcut.probes.rule.site;

import java.util.List;
import org.curbcut.probes.rule.Peers;
import org.curbcut.probes.rule.Probe;

/** The probes of a page among the others of its site. */
public final class SiteProbes {
  private SiteProbes() {}

  public static List<Probe> all() {
    return List.of(new SiteProbe(Peers.NONE), new ConsistencyProbe(Peers.NONE));
  }
}
