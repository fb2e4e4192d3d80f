package org.curbcut.probes.record.keyboard;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.colour.Colours;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of stop shows focus.
 *
 * @param alike the other stops of the kind
 * @param screenshots null where styles tell enough, or the page has too many kinds
 */
public record Indicator(Styles styles, List<Element> alike, @Nullable Screenshots screenshots) {
  /** Changes of a channel, out of 255: up to the first nobody sees, from the second anybody. */
  public static final int UNSEEN = 10;

  public static final int PLAIN = 40;

  /** A contrast at which an indicator needs no closer look. */
  public static final double CLEAR = 3;

  /**
   * The first stop of a kind, while it has focus.
   *
   * @param arrowed it is an item of a menu, which arrow keys may mark in another way
   * @param caret it is a text field with a visible caret
   * @param browserRing it has, unclipped, the ring that the browser draws
   * @param outline the colour of an unclipped outline that focus gave it
   * @param ground the plain colour under that outline
   */
  public record Styles(
      Element element,
      boolean visible,
      boolean arrowed,
      boolean caret,
      boolean browserRing,
      @Nullable Integer outline,
      @Nullable Integer ground) {
    /** The contrast of the outline with its ground; 1 if styles do not tell. */
    public double ratio() {
      return outline == null || ground == null ? 1 : Colours.ratio(outline, ground);
    }
  }

  /**
   * What taking focus from a stop did.
   *
   * @param changed the style properties that changed on or around it
   * @param far something further off may have changed too
   * @param revealed it can be seen only while it has focus
   * @param crowded another stop close by has focus now, to keep their menu open
   * @param moving a video or the like changes its pixels anyway
   */
  public record Release(
      List<String> changed, boolean far, boolean revealed, boolean crowded, boolean moving) {}

  /**
   * How a screenshot of a focused control differs from one of the control without focus.
   *
   * @param pixels how many differ
   * @param strength the greatest change in a channel that more than a few of them show, up to 255
   * @param ratio the contrast of the clearest part of the indicator
   * @param colour that part's colour
   * @param against the colour that it replaced or lies beside, whichever contrasts more
   */
  public record Difference(int pixels, int strength, double ratio, int colour, int against) {}

  /**
   * The stop with focus and without.
   *
   * @param of the stop that was photographed, which may be another that is drawn alike
   * @param elsewhere nothing changed around it, but something did elsewhere on the screen
   * @param crop the blob of its picture with focus; null if the change is clear
   */
  public record Screenshots(
      Element of, Difference change, Release release, boolean elsewhere, @Nullable String crop) {}
}
