package org.curbcut.worker.probe.media;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of audio and video. */
public final class MediaProbes {
  private MediaProbes() {}

  public static List<Probe> all() {
    return List.of(new MediaProbe());
  }
}
