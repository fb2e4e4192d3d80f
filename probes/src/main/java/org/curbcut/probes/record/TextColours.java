package org.curbcut.probes.record;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * The colours of a page's text, and of the lettering in its pictures, as {@code 0xRRGGBB}.
 *
 * @param texts all text but most of that whose styles prove a contrast of 4.5:1
 * @param missed how many texts could be seen and were not measured, being too many or in motion
 */
public record TextColours(List<Measured> texts, List<Picture> pictures, int missed) {

  /**
   * Text in one colour and size.
   *
   * @param key names it within one load
   * @param part text, value, placeholder, generated, mixed (generated in two colours), or the state
   *     hover or focus
   * @param size the font size in pixels, after any scaling
   * @param alpha the opacity of the text's own colour
   * @param inactive whether it belongs to a disabled control
   * @param symbolic whether it has no letter or digit, or is set in a font of icons
   * @param resembles what else its markup suggests that it is, such as "a logo"; else empty
   * @param computed its colour and that behind it, if styles prove them
   */
  public record Text(
      String key,
      Element element,
      String part,
      String text,
      double size,
      int weight,
      double alpha,
      boolean outlined,
      boolean inactive,
      boolean symbolic,
      String resembles,
      @Nullable List<Integer> computed) {

    public boolean paintsAnything() {
      return alpha > 0 || outlined;
    }
  }

  /**
   * A text, with what styles or screenshots have shown of it.
   *
   * @param covered whether a banner or backdrop lay over it, or had to be hidden
   * @param letters empty if nothing of it was seen
   */
  public record Measured(Text text, boolean covered, List<Letter> letters) {}

  /**
   * The contrast within a patch of text about one letter wide.
   *
   * @param ratio the median over the pixels that the letter covers
   * @param highest the most that the letter reaches against any pixel under or next to it
   */
  public record Letter(int foreground, int background, double ratio, double highest) {}

  /** How sure it is that a picture holds letters. */
  public enum Lettering {
    UNREAD,
    NONE,
    POSSIBLE,
    CERTAIN
  }

  /**
   * A picture that has room for a word.
   *
   * @param onlyWords whether it plainly shows words and nothing else
   * @param share the share of its edges that lie in its rows of letters
   * @param palette its main colours, commonest first
   * @param unmeasuredRows how many more rows it has, whose colours are uneven or unknown
   */
  public record Picture(
      Element element,
      Lettering lettering,
      boolean logo,
      boolean inactive,
      boolean onlyWords,
      double share,
      List<Integer> palette,
      List<Row> rows,
      int unmeasuredRows) {}

  /** The colours of a row of letters in a picture, and of what lies behind them. */
  public record Row(int ink, int paper) {}
}
