package org.curbcut.probes.rule.contrast;

import java.awt.Rectangle;
import java.util.List;
import org.curbcut.browser.Box;

/**
 * Where a subject is at one moment.
 *
 * @param boxes its lines, less what is clipped or scrolled away
 * @param veiled whether a banner or backdrop lies over it, or had to be hidden
 */
record Sighting(String key, List<Box> boxes, boolean veiled) {
  List<Rectangle> pixels() {
    return boxes.stream()
        .map(Box::whole)
        .map(b -> new Rectangle((int) b.x(), (int) b.y(), (int) b.width(), (int) b.height()))
        .toList();
  }

  Sighting underVeil() {
    return new Sighting(key, boxes, true);
  }

  boolean touches(Box area) {
    return boxes.stream().anyMatch(box -> !box.within(area).isEmpty());
  }

  boolean liesIn(Box area) {
    return !boxes.isEmpty()
        && boxes.stream()
            .allMatch(box -> box.y() >= area.y() - 1 && box.bottom() <= area.bottom() + 1)
        && touches(area);
  }
}
