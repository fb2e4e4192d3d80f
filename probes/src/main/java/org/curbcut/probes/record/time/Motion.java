package org.curbcut.probes.record.time;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What moved, blinked or updated by itself for over five seconds.
 *
 * @param likelyControls the selectors of some controls whose words are about stopping it
 * @param pauseControl whether a control is named for pausing or stopping
 * @param paceField whether a field is named for a speed or interval
 * @param controlsLeft whether there were more controls than could be tried
 */
public record Motion(
    List<Mover> movers,
    List<String> likelyControls,
    boolean pauseControl,
    boolean paceField,
    boolean controlsLeft) {

  /**
   * One thing that moved.
   *
   * @param changes how many changes a script was seen to make
   * @param seconds null if it has no end
   * @param subtle whether its movement may be hard to notice
   * @param ended whether it was over, so that no control was tried on it
   * @param loaderOrAlone whether its role is to show progress or it is all the content, and so was
   *     not tried
   * @param calledLoader whether its words or classes are those of a loader, and so was not tried
   * @param falling whether a number in it went down step by step
   * @param textAround its parent's text, if its own is a number
   * @param area in square pixels
   */
  public record Mover(
      Element element,
      Cause cause,
      int changes,
      @Nullable Double seconds,
      boolean subtle,
      boolean ended,
      boolean loaderOrAlone,
      boolean calledLoader,
      boolean falling,
      String text,
      String textAround,
      boolean pictured,
      double area,
      @Nullable Stopper stopper) {}

  /** What makes it move. */
  public enum Cause {
    SCRIPT,
    ANIMATION,
    VIDEO,
    UNLOADED_VIDEO,
    DRAWING,
    MARQUEE,
    IMAGE
  }

  /** The control after which it stopped. It navigates if it is a tab or a link. */
  public record Stopper(String selector, String name, boolean navigates) {}
}
