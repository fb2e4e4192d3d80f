package org.curbcut.probes.rule.structure;

import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ScriptProbe;

/** The probes of structure and markup. */
public final class StructureProbes {
  private StructureProbes() {}

  public static List<Probe> all() {
    return List.of(
        new ScriptProbe(
            "probe_relationships",
            "Compares how the page looks with its markup: finds headings, lists and tables that are"
                + " only visual, faulty table headers, and labels and questions not tied to their"
                + " fields. Gives an outline of the blocks whose markup is in doubt.",
            "headings, lists, tables, labels and groups",
            Script.of(StructureProbes.class, "rule/structure/relationships"),
            Reach.states(Content.TEXT, Content.FIELD)),
        new ScriptProbe(
            "probe_bypass",
            "Finds the block of links before the content, and the skip link, main landmark, heading"
                + " or collapse control that leads past it.",
            "blocks of navigation before the content",
            Script.of(StructureProbes.class, "rule/structure/bypass"),
            Reach.RESTING),
        new MarkupProbe());
  }
}
