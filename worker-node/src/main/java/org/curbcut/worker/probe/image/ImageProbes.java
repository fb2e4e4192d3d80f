package org.curbcut.worker.probe.image;

import java.util.List;
import org.curbcut.worker.probe.Probe;
import org.curbcut.worker.probe.colour.PaintProbe;
import org.curbcut.worker.probe.colour.PaintScripts;

/** The probes of non-text content. */
public final class ImageProbes {
  private ImageProbes() {}

  public static List<Probe> all() {
    return List.of(
        new ImageProbe(),
        new PaintProbe(
            "probe_lettering",
            1,
            "Reads the pixels of images, backgrounds, canvases and drawings, and tells those that"
                + " are pictures of words from those with no lettering.",
            "the pixels of pictures",
            PaintScripts.of(ImageProbes.class, "image-text.js")));
  }
}
