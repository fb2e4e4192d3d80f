package org.curbcut.probes.tool;

import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.ReadingProbe;

/** All that the methods without tools are shown of a page. As a probe, it is gathered once. */
record PageView(Tool tree, Tool screenshot) implements ReadingProbe {
  private static final Script CUES = Script.of(PageView.class, "tool/cues");

  @Override
  public String name() {
    return "page_view";
  }

  @Override
  public String description() {
    return "Gives the accessibility tree and screenshots of the whole page, and counts suspect"
        + " markup.";
  }

  @Override
  public Observation run(Tab tab) {
    Observation outline = whole(tree, tab);
    Observation picture = whole(screenshot, tab);
    // The tree covers what lies below the last screenshot, so only its cut is a gap.
    return new Observation(
        "The page's accessibility tree and screenshots."
            + (picture.gap() == null ? "" : " " + picture.gap()),
        Items.of(tab.callEverywhere(CUES, "cues")),
        outline.text(),
        outline.scope(),
        picture.images(),
        outline.gap());
  }

  private static Observation whole(Tool tool, Tab tab) {
    return tool.body()
        .apply(
            tab,
            ToolArguments.check(tool.name(), tool.parameters(), Json.MAPPER.createObjectNode()));
  }
}
