package org.curbcut.probes.rule.colour;

import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.Reach;

/** The probes of colour, and of what is drawn. */
public final class ColourProbes {
  private ColourProbes() {}

  public static List<Probe> all() {
    return List.of(
        new PaintProbe(
            "probe_colour_use",
            "Finds links, chosen items, field states, dots, cells and legends that only colour sets"
                + " apart, and text that refers to colours.",
            "links in text, states, colour codes and references to colour",
            Script.of(ColourProbes.class, "rule/colour/colour-use"),
            Reach.states(Content.TEXT, Content.GRAPHIC, Content.FIELD).in(Variant.DARK)),
        new PaintProbe(
            "probe_graphics",
            "Measures the contrast of field boundaries, custom checkboxes, switches, sliders, marks"
                + " of selection, lone icons and meaningful drawings.",
            "the contrast of controls and graphics",
            Script.of(ColourProbes.class, "rule/colour/non-text"),
            Reach.states(Content.CONTROL, Content.GRAPHIC).in(Variant.NARROW, Variant.DARK)));
  }
}
