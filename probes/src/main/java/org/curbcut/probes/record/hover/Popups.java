package org.curbcut.probes.record.hover;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What hover and focus reveal, on one of each kind of element.
 *
 * @param trials those in which something appeared, or the pointer could not reach the element
 * @param canvases those that follow the pointer, and may draw what they reveal
 * @param blocked whether a layer that would not close lay over the page
 */
public record Popups(
    List<Trial> trials, List<Element> canvases, int kindsTried, int kinds, boolean blocked) {

  public static final Popups NONE = new Popups(List.of(), List.of(), 0, 0, false);

  public enum By {
    HOVER,
    FOCUS
  }

  /** With {@code outOfReach}, the pointer could not meet the trigger, at first or later on. */
  public record Trial(Element trigger, By by, boolean outOfReach, @Nullable Popup popup) {}

  /**
   * How the content behaved.
   *
   * @param persists whether it stayed for half a minute
   * @param approach null if the pointer was not moved to it
   * @param survivesEscape false too if Escape was not pressed, as where it covers nothing
   * @param closesMore whether Escape took its trigger away too
   * @param outlasts whether it stayed after the pointer and focus had left
   */
  public record Popup(
      Content content,
      boolean persists,
      @Nullable Approach approach,
      boolean survivesEscape,
      boolean closesMore,
      boolean outlasts) {}

  /**
   * What appeared.
   *
   * @param covers what it lies over
   * @param within it lies inside its trigger, or covers only the drawing that its trigger is in
   * @param error it seems to tell of an input error
   * @param gap the pixels between it and its trigger
   */
  public record Content(
      String text, @Nullable String covers, boolean within, boolean error, int gap) {}

  /** What the content did as the pointer moved to it. */
  public enum Approach {
    STAYS,
    OFF_SCREEN,
    GOES_IF_POINTER_RESTS_IN_GAP,
    GOES_IN_GAP,
    GOES_ON_ARRIVAL
  }
}
