package org.curbcut.probes.rule.words;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.ReadingProbe;

/** The language that a page declares. No revealed state bears on it, so none leaves it a gap. */
final class PageLanguageProbe implements ReadingProbe {
  @Override
  public String name() {
    return "probe_page_language";
  }

  @Override
  public String description() {
    return "Checks the page's lang attribute, and compares it with the language detected in the"
        + " text and text alternatives that it covers.";
  }

  @Override
  public Observation run(Tab tab) {
    JsonNode root = tab.call(Passage.SCRIPT, "root");
    return Items.observe(
        tab,
        "the declared and detected languages of the page",
        root.path("isHtml").asBoolean()
            ? List.of(new PageLanguage(root, Passage.allIn(tab)).judge())
            : List.of());
  }
}
