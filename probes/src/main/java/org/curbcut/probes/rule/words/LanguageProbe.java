package org.curbcut.probes.rule.words;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ReadingProbe;

/** The language that a page and its parts declare, against the one that they are written in. */
final class LanguageProbe implements ReadingProbe {
  @Override
  public String name() {
    return "probe_language";
  }

  @Override
  public String description() {
    return "Checks the lang attributes of the page and its parts, and compares each with the"
        + " language detected in the text and text alternatives that it covers.";
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.TEXT).readingWords();
  }

  @Override
  public Observation run(Tab tab) {
    tab.shareAccessibility();
    List<Passage> passages = new ArrayList<>();
    for (Frame frame : tab.frames()) {
      frame.call(Passage.SCRIPT, "passages").forEach(p -> passages.add(Passage.of(frame, p)));
    }
    JsonNode root = tab.call(Passage.SCRIPT, "root");
    Detector detector = new Detector();
    PageLanguage page = new PageLanguage(detector, root, passages);
    List<Item> items = new ArrayList<>();
    if (root.path("isHtml").asBoolean()) {
      items.add(page.judge());
    }
    items.addAll(new PartLanguages(detector, page.actual(), Tab.element(root)).judge(passages));
    return Items.observe(tab, "the declared and detected languages of the text", items);
  }
}
