package org.curbcut.probes.explore.text;

import java.awt.Rectangle;
import java.util.List;
import org.curbcut.browser.Box;

/**
 * Where a text is at one moment.
 *
 * @param boxes its lines, less what is clipped or scrolled away
 * @param covered whether a banner or backdrop lies over it, or had to be hidden
 */
record TextPlace(String key, List<Box> boxes, boolean covered) {
  List<Rectangle> pixels() {
    return boxes.stream()
        .map(Box::whole)
        .map(b -> new Rectangle((int) b.x(), (int) b.y(), (int) b.width(), (int) b.height()))
        .toList();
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
