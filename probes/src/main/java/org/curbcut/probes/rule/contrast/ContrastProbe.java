package org.curbcut.probes.rule.contrast;

import java.util.List;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.TextColours;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.RecordProbe;

/** Measures the contrast of a page's text as it is painted. */
final class ContrastProbe implements RecordProbe {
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
  public Reach reach() {
    return Reach.states(Content.TEXT, Content.FIELD).in(Variant.NARROW, Variant.DARK);
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(TextColours.class);
  }

  @Override
  public Observation decide(PageRecord page) {
    TextColours colours = page.part(TextColours.class);
    List<Item> items =
        Stream.concat(
                colours.texts().stream().flatMap(text -> new TextContrast(text).item().stream()),
                colours.pictures().stream().map(PictureContrast::of))
            .toList();
    Observation seen =
        Items.observe(page.load(), "the contrast of text and of lettering in images", items);
    if (colours.missed() > 0) {
      return seen.withGap(
          "Texts not measured, being too many or in motion: " + colours.missed() + ".");
    }
    return seen;
  }
}
