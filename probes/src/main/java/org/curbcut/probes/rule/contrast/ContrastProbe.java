package org.curbcut.probes.rule.contrast;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** Measures the contrast of a page's text as it is painted. */
final class ContrastProbe implements ActingProbe {
  private static final Script PICTURED = Script.of(ContrastProbe.class, "rule/contrast/pictured");

  @Override
  public String name() {
    return "probe_contrast";
  }

  @Override
  public String description() {
    return "Measures the contrast of all text as it is painted, at rest and under hover and focus,"
        + " and of the lettering in images.";
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    return new Survey(resting).glance().map(texts -> observe(resting, texts, 0));
  }

  @Override
  public Observation run(Tab tab) {
    Survey survey = new Survey(tab);
    List<Item> texts = survey.run();
    return observe(tab, texts, survey.missed());
  }

  private static Observation observe(Tab tab, List<Item> texts, int missed) {
    List<Item> items = new ArrayList<>(texts);
    items.addAll(Items.of(tab.callEverywhere(PICTURED, "inspect")));
    Observation seen = Items.observe(tab, "the contrast of text and of lettering in images", items);
    if (missed > 0) {
      return seen.withGap("Texts not measured, being too many or in motion: " + missed + ".");
    }
    return tab.missingFiles().containsKey("stylesheet")
        ? seen.withGap("A style sheet did not load, so visitors may see other text or colours.")
        : seen;
  }
}
