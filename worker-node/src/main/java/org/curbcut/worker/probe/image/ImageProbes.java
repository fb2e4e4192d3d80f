package org.curbcut.worker.probe.image;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of non-text content. */
public final class ImageProbes {
  private ImageProbes() {}

  public static List<Probe> all() {
    return List.of(new ImageProbe());
  }
}
