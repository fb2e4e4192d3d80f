package org.curbcut.probes.rule.image;

import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.colour.PaintProbe;

/** The probes of non-text content. */
public final class ImageProbes {
  private ImageProbes() {}

  public static List<Probe> all() {
    return List.of(
        new ImageProbe(),
        new PaintProbe(
            "probe_lettering",
            "Reads the pixels of images, backgrounds, canvases and drawings, and tells those that"
                + " are pictures of words from those with no lettering.",
            "the pixels of pictures",
            Script.of(ImageProbes.class, "rule/image/image-text"),
            Reach.states(Content.GRAPHIC)));
  }
}
