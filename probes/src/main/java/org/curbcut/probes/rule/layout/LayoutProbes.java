package org.curbcut.probes.rule.layout;

import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ScriptProbe;

/** The probes of layout at other sizes and spacings. */
public final class LayoutProbes {
  private LayoutProbes() {}

  public static List<Probe> all() {
    return List.of(
        new LayoutProbe(),
        new OrientationProbe(),
        new TargetProbe(),
        new ScriptProbe(
            "probe_sequence",
            "Compares the order of the text in the markup with its order on screen. Reports"
                + " reordered boxes, layout tables that part what belongs together, and words or"
                + " columns shaped with blanks.",
            "the order of the text",
            Script.of(LayoutProbes.class, "rule/layout/sequence"),
            Reach.states(Content.TEXT)));
  }
}
