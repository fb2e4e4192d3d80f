package org.curbcut.worker.probe.contrast;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The main colours of an image, commonest first.
 *
 * @param flat whether it lacks the sharp edges that even one letter would have
 */
record Palette(List<Integer> colours, boolean flat) {
  private static final int MAIN_COLOURS = 5;
  private static final int EDGE_STEP = 10;
  private static final int DISTINCT = 24;

  /** The palette of a box that lies within the picture. */
  static Palette of(Picture picture, Rectangle box) {
    Map<Integer, Integer> counts = new HashMap<>();
    int step = Math.max(1, (int) Math.sqrt(box.width * (double) box.height / 40_000));
    int busyRows = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
      int edges = 0;
      boolean onEdge = false;
      for (int x = box.x + 1; x < box.x + box.width; x++) {
        int colour = picture.colour(x, y);
        boolean edge = Colours.distance(colour, picture.colour(x - 1, y)) >= EDGE_STEP;
        edges += edge && !onEdge ? 1 : 0;
        onEdge = edge;
        if (x % step == 0 && y % step == 0) {
          counts.merge(colour, 1, Integer::sum);
        }
      }
      // A border or a plain shape crosses a row twice; lettering does so more often.
      busyRows += edges > 2 ? 1 : 0;
    }
    List<Integer> commonest = new ArrayList<>(counts.keySet());
    commonest.sort(Comparator.comparing((Integer colour) -> -counts.getOrDefault(colour, 0)));
    List<Integer> main = new ArrayList<>();
    for (int colour : commonest) {
      if (main.size() < MAIN_COLOURS
          && main.stream().allMatch(other -> Colours.distance(colour, other) >= DISTINCT)) {
        main.add(colour);
      }
    }
    return new Palette(List.copyOf(main), busyRows < 4);
  }

  /** Such as {@code #ffffff, #999999 (2.84)}: each colour with its ratio to the commonest. */
  String describe() {
    return colours.stream()
        .map(
            colour ->
                colour.equals(colours.get(0))
                    ? Colours.hex(colour)
                    : "%s (%s)"
                        .formatted(
                            Colours.hex(colour),
                            Colours.shown(Colours.ratio(colour, colours.get(0)))))
        .collect(Collectors.joining(", "));
  }
}
