package org.curbcut.worker.probe.site;

import java.util.List;
import org.curbcut.worker.probe.Peers;
import org.curbcut.worker.probe.Probe;

/** The probes of a page among the others of its site. */
public final class SiteProbes {
  private SiteProbes() {}

  public static List<Probe> all() {
    return List.of(new SiteProbe(Peers.NONE));
  }
}
