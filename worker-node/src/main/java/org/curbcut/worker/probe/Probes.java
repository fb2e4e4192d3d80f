package org.curbcut.worker.probe;

import java.util.List;
import java.util.stream.Stream;
import org.curbcut.worker.probe.contrast.ContrastProbes;
import org.curbcut.worker.probe.image.ImageProbes;
import org.curbcut.worker.probe.keyboard.KeyboardProbes;
import org.curbcut.worker.probe.name.NameProbes;

/** The registry of probes. */
public final class Probes {
  private Probes() {}

  /** Every probe, in a fixed order. */
  public static List<Probe> all() {
    return Stream.of(
            List.<Probe>of(new AxeProbe()),
            KeyboardProbes.all(),
            ImageProbes.all(),
            ContrastProbes.all(),
            NameProbes.all())
        .flatMap(List::stream)
        .toList();
  }

  /** The version of axe-core that ships with this build. */
  public static String axeVersion() {
    return AxeProbe.AXE_VERSION;
  }
}
