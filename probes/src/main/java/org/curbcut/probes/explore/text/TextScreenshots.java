package org.curbcut.probes.explore.text;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.curbcut.probes.colour.Colours;
import org.curbcut.probes.record.TextColours.Letter;

/**
 * Three screenshots of one area, which differ only in how text is painted.
 *
 * <p>Anti-aliasing leaves thin text with no pixel in its true colour, so an ordinary screenshot
 * understates contrast. Thickened text has such pixels, and has been through the same opacity,
 * filters and overlays as the real text.
 */
final class TextScreenshots {
  /** A smaller change between screenshots is dithering, not text. */
  private static final int NOISE = 6;

  private final Screenshot bare;
  private final Screenshot marked;
  private final Screenshot solid;
  private final BitSet taken = new BitSet();

  /**
   * @param bare without text, but with its shadows
   * @param marked with text in a loud colour, which shows where the glyphs are
   * @param solid with text in its own colour, thickened
   */
  TextScreenshots(Screenshot bare, Screenshot marked, Screenshot solid) {
    this.bare = bare;
    this.marked = marked;
    this.solid = solid;
  }

  /**
   * Measures the letters in a box, and takes its pixels: a later, larger box sees only the rest.
   * That is how generated content, which has no box of its own, is told from its host's text.
   *
   * @param size the font size in pixels
   * @param alpha the opacity of the text's colour, which the solid screenshot leaves out
   */
  List<Letter> take(Rectangle box, double size, double alpha) {
    Rectangle shown = bare.within(box);
    if (shown.isEmpty()) {
      return List.of();
    }
    // A patch that holds only the faint edge of a glyph says nothing of the glyph's colour.
    int floor = Math.max(NOISE, peak(shown) / 3);
    int width = Math.max(4, (int) Math.round(size * 0.6));
    int rows = Math.max(1, (int) (shown.height / Math.max(6, size)));
    List<Letter> letters = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      int top = shown.y + shown.height * row / rows;
      int bottom = shown.y + shown.height * (row + 1) / rows;
      for (int left = shown.x; left < shown.x + shown.width; left += width) {
        Rectangle patch = shown.intersection(new Rectangle(left, top, width, bottom - top));
        letter(patch, floor, alpha).ifPresent(letters::add);
      }
    }
    for (int y = shown.y; y < shown.y + shown.height; y++) {
      int start = bare.index(shown.x, y);
      taken.set(start, start + shown.width);
    }
    return letters;
  }

  private Optional<Letter> letter(Rectangle patch, int floor, double alpha) {
    int threshold = Math.max(floor, peak(patch) * 2 / 3);
    List<Pixel> core = new ArrayList<>();
    for (int y = patch.y; y < patch.y + patch.height; y++) {
      for (int x = patch.x; x < patch.x + patch.width; x++) {
        if (ink(x, y) >= threshold) {
          int colour = Colours.blend(solid.colour(x, y), bare.colour(x, y), alpha);
          core.add(new Pixel(x, y, colour, Colours.ratio(colour, bare.colour(x, y))));
        }
      }
    }
    if (core.size() < 3) {
      return Optional.empty();
    }
    core.sort(Comparator.comparingDouble(Pixel::ratio));
    Pixel median = core.get(core.size() / 2);
    int foreground = median.colour();
    int background = bare.colour(median.x(), median.y());
    double highest = median.ratio();
    Rectangle around =
        bare.within(new Rectangle(patch.x - 1, patch.y - 1, patch.width + 2, patch.height + 2));
    for (Pixel pixel : core) {
      for (int y = pixel.y() - 1; y <= pixel.y() + 1; y++) {
        for (int x = pixel.x() - 1; x <= pixel.x() + 1; x++) {
          if (around.contains(x, y) && bare.colour(x, y) != background) {
            highest = Math.max(highest, Colours.ratio(foreground, bare.colour(x, y)));
          }
        }
      }
    }
    return Optional.of(new Letter(foreground, background, median.ratio(), highest));
  }

  private int peak(Rectangle box) {
    int peak = 0;
    for (int y = box.y; y < box.y + box.height; y++) {
      for (int x = box.x; x < box.x + box.width; x++) {
        peak = Math.max(peak, ink(x, y));
      }
    }
    return peak;
  }

  private int ink(int x, int y) {
    return taken.get(bare.index(x, y))
        ? 0
        : Colours.distance(marked.colour(x, y), bare.colour(x, y));
  }

  private record Pixel(int x, int y, int colour, double ratio) {}
}
