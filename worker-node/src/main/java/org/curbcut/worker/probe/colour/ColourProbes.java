package org.curbcut.worker.probe.colour;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of colour, and of what is drawn. */
public final class ColourProbes {
  private ColourProbes() {}

  public static List<Probe> all() {
    return List.of(
        new PaintProbe(
            "probe_colour_use",
            2,
            "Finds links, chosen items, field states, dots, cells and legends that only colour sets"
                + " apart, and text that refers to colours.",
            "links in text, states, colour codes and references to colour",
            PaintScripts.of(
                ColourProbes.class,
                "marks.js",
                "links.js",
                "selections.js",
                "field-states.js",
                "codes.js",
                "wording.js",
                "colour-use.js")),
        new PaintProbe(
            "probe_graphics",
            1,
            "Measures the contrast of field boundaries, custom checkboxes, switches, sliders, marks"
                + " of selection, lone icons and meaningful drawings.",
            "the contrast of controls and graphics",
            PaintScripts.of(
                ColourProbes.class,
                "marks.js",
                "boundaries.js",
                "graphics.js",
                "selections.js",
                "non-text.js")));
  }
}
