package org.curbcut.probes.rule.image;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.curbcut.browser.AxNode;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.ReadingProbe;

/** Pairs each piece of non-text content with what assistive technology is told about it. */
final class ImageProbe implements ReadingProbe {
  private static final Script SCRIPT = Script.of(ImageProbe.class, "rule/image/images");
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
  public Observation run(Tab tab) {
    List<Graphic> graphics =
        tab.callEverywhere(SCRIPT, "graphics").stream()
            .map(found -> Json.MAPPER.convertValue(found, Graphic.class))
            // Whoever reads only the start of the list should meet the images that matter most.
            .sorted(Comparator.comparingLong(g -> -(long) g.width() * g.height()))
            .toList();
    Map<String, AxNode> tree =
        tab.accessibility(
            graphics.stream()
                .flatMap(g -> Stream.of(g.element().selector(), g.control()))
                .filter(Objects::nonNull)
                .toList());
    Map<String, Item> unspoken = new HashMap<>();
    Items.of(tab.callEverywhere(UNSPOKEN, "unspoken"))
        .forEach(item -> unspoken.put(item.element().selector(), item));
    List<Item> items = new ArrayList<>();
    for (Graphic graphic : graphics) {
      AxNode node = tree.get(graphic.element().selector());
      AxNode control = graphic.control() == null ? null : tree.get(graphic.control());
      if (node != null) {
        Item item =
            new GraphicCheck(graphic, node, control == null || control.ignored() ? null : control)
                .item();
        items.add(
            item.kind() == Item.Kind.CANDIDATE
                ? unspoken.getOrDefault(item.element().selector(), item)
                : item);
      }
    }
    Observation seen =
        Observation.of(
            "Pieces of non-text content examined, largest first: " + items.size() + ".", items);
    if (items.size() < graphics.size()) {
      return seen.withGap("Some images left the page before their alternatives were read.");
    }
    return tab.missingFiles().containsKey("frame")
        ? seen.withGap("A frame did not load, so its images were not examined.")
        : seen;
  }
}
