package org.curbcut.probes.explore.keyboard;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.probes.colour.Colours;
import org.curbcut.probes.record.keyboard.Indicator.Difference;

/** Compares a screenshot of a focused control with one of the control without focus. */
final class PixelDifference {
  /** Fewer pixels than this are a speck, and no indicator. */
  private static final int SPECK = 6;

  /** A change this near the edge of the control is beside what surrounds the control. */
  private static final int EDGE = 2;

  private static final int BAND = 10;

  private record Pixel(int distance, double ratio, int colour, int against) {}

  private PixelDifference() {}

  /**
   * @param body where the control is in the screenshots
   */
  static Difference between(BufferedImage focused, BufferedImage resting, Rectangle body) {
    Rectangle inside = grown(body, -EDGE);
    int surround = commonest(focused, grown(body, BAND), body);
    int fill = commonest(focused, inside, new Rectangle());
    // On a new fill, the rims of letters change too, and would pass for an indicator.
    boolean refilled = fill != commonest(resting, inside, new Rectangle());
    List<Pixel> changed = new ArrayList<>();
    int width = Math.min(focused.getWidth(), resting.getWidth());
    int height = Math.min(focused.getHeight(), resting.getHeight());
    int[] after = focused.getRGB(0, 0, width, height, null, 0, width);
    int[] before = resting.getRGB(0, 0, width, height, null, 0, width);
    for (int i = 0; i < after.length; i++) {
      int distance = Colours.distance(after[i], before[i]);
      if (distance > 1) {
        int beside =
            !inside.contains(i % width, i / width) ? surround : refilled ? before[i] : fill;
        boolean clearer = Colours.ratio(after[i], beside) > Colours.ratio(after[i], before[i]);
        int against = clearer ? beside : before[i];
        changed.add(new Pixel(distance, Colours.ratio(after[i], against), after[i], against));
      }
    }
    if (changed.size() < SPECK) {
      return new Difference(changed.size(), 0, 1, 0, 0);
    }
    changed.sort(Comparator.comparingInt(Pixel::distance).reversed());
    int strength = changed.get(SPECK - 1).distance();
    changed.sort(Comparator.comparingDouble(Pixel::ratio).reversed());
    int enough = Math.min(changed.size() / 8, (body.width + body.height) / 3);
    Pixel clear = changed.get(Math.max(SPECK - 1, enough));
    return new Difference(changed.size(), strength, clear.ratio(), clear.colour(), clear.against());
  }

  private static Rectangle grown(Rectangle box, int margin) {
    Rectangle grown = new Rectangle(box);
    grown.grow(margin, margin);
    return grown;
  }

  /** The commonest colour in an area, less a hole; if that is nothing, the colour of a corner. */
  private static int commonest(BufferedImage image, Rectangle area, Rectangle hole) {
    Rectangle seen = area.intersection(new Rectangle(image.getWidth(), image.getHeight()));
    Map<Integer, Integer> counts = new HashMap<>();
    for (int y = seen.y; y < seen.y + seen.height; y += 2) {
      for (int x = seen.x; x < seen.x + seen.width; x += 2) {
        if (!hole.contains(x, y)) {
          counts.merge(image.getRGB(x, y), 1, Integer::sum);
        }
      }
    }
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(image.getRGB(0, 0));
  }
}
