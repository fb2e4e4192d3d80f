package org.curbcut.probes.rule.media;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of audio and video. */
public final class MediaProbes {
  private MediaProbes() {}

  public static List<Probe> all() {
    return List.of(new MediaProbe());
  }
}
