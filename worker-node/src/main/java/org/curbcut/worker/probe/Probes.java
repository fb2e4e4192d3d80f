package org.curbcut.worker.probe;

import java.util.List;
import java.util.stream.Stream;
import org.curbcut.worker.probe.colour.ColourProbes;
import org.curbcut.worker.probe.contrast.ContrastProbes;
import org.curbcut.worker.probe.focus.FocusProbes;
import org.curbcut.worker.probe.form.FormProbes;
import org.curbcut.worker.probe.image.ImageProbes;
import org.curbcut.worker.probe.keyboard.KeyboardProbes;
import org.curbcut.worker.probe.layout.LayoutProbes;
import org.curbcut.worker.probe.media.MediaProbes;
import org.curbcut.worker.probe.name.NameProbes;
import org.curbcut.worker.probe.pointer.PointerProbes;
import org.curbcut.worker.probe.site.SiteProbes;
import org.curbcut.worker.probe.structure.StructureProbes;
import org.curbcut.worker.probe.time.TimeProbes;
import org.curbcut.worker.probe.words.WordProbes;

/** The registry of probes. */
public final class Probes {
  private Probes() {}

  /** Every probe, in a fixed order. */
  public static List<Probe> all() {
    return Stream.of(
            List.<Probe>of(new AxeProbe(), AxeProbe.MARKUP),
            KeyboardProbes.all(),
            ImageProbes.all(),
            ContrastProbes.all(),
            NameProbes.all(),
            FocusProbes.all(),
            PointerProbes.all(),
            ColourProbes.all(),
            LayoutProbes.all(),
            StructureProbes.all(),
            WordProbes.all(),
            FormProbes.all(),
            MediaProbes.all(),
            TimeProbes.all(),
            SiteProbes.all())
        .flatMap(List::stream)
        .toList();
  }

  /** The version of axe-core that ships with this build. */
  public static String axeVersion() {
    return AxeProbe.AXE_VERSION;
  }
}
