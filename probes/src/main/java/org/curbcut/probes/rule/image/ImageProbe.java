package org.curbcut.probes.rule.image;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ReadingProbe;
import org.curbcut.probes.rule.Readings;

/** Pairs each piece of non-text content with what assistive technology is told about it. */
final class ImageProbe implements ReadingProbe {
  private static final Script SCRIPT = Script.of(ImageProbe.class, "rule/image/images");
  private static final Script LOOK_ALIKES = Script.of(ImageProbe.class, "rule/image/look-alikes");
  private static final Script UNSPOKEN = Script.of(ImageProbe.class, "rule/image/unspoken");

  @Override
  public String name() {
    return "probe_images";
  }

  @Override
  public String description() {
    return "Lists images, drawings, canvases, image buttons, map areas, embedded objects, CSS"
        + " backgrounds and icon glyphs, each with its text alternative and context.";
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.GRAPHIC).readingWords().in(Variant.NARROW);
  }

  @Override
  public Observation run(Tab tab) {
    tab.shareAccessibility();
    List<Graphic> graphics =
        Readings.everywhere(tab, SCRIPT, "graphics").stream()
            .map(found -> Json.MAPPER.convertValue(found, Graphic.class))
            // Whoever reads only the start of the list should meet the images that matter most.
            .sorted(Comparator.comparingLong(g -> -(long) g.width() * g.height()))
            .toList();
    Map<String, Item> unspoken = new HashMap<>();
    Items.of(tab.callEverywhere(UNSPOKEN, "unspoken"))
        .forEach(item -> unspoken.put(item.element().selector(), item));
    List<Item> items = new ArrayList<>();
    ImageQuestions questions = new ImageQuestions();
    for (Graphic graphic : graphics) {
      Item item = new GraphicCheck(graphic).item();
      Item lost = unspoken.get(item.element().selector());
      if (item.kind() != Item.Kind.CANDIDATE) {
        items.add(item);
      } else if (lost != null) {
        items.add(lost);
      } else {
        questions.add(graphic, item);
      }
    }
    items.addAll(questions.items());
    items.addAll(Items.of(Readings.everywhere(tab, LOOK_ALIKES, "inspect")));
    Observation seen =
        Observation.of(
            "Pieces of non-text content examined, largest first: " + graphics.size() + ".", items);
    return tab.missingFiles().containsKey("frame")
        ? seen.withGap("A frame did not load, so its images were not examined.")
        : seen;
  }
}
