package org.curbcut.probes.explore.input;

import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.record.input.EquivalentClick;
import org.curbcut.probes.record.input.Gestures;
import org.curbcut.probes.record.input.InputChange;
import org.jspecify.annotations.Nullable;

/** Looks for clicks that have the same effects as gestures or motions. See clicks.js. */
public final class ClickSearch {
  private ClickSearch() {}

  /** Which controls are tried. */
  public enum Reach {
    NEAR,
    FAR,
    ALL
  }

  /**
   * An effect that a click may have too.
   *
   * @param frame the owner of the frame in which the effect was seen
   * @param near the element from which the search spreads
   * @param stroke what had the effect, if a stroke did
   */
  public record Sought(
      String id,
      String frame,
      String near,
      List<InputChange> changes,
      Gestures.@Nullable Stroke stroke) {}

  /** With {@code undone}, a click took the effect back, so that the page's state matters. */
  public record Found(String id, @Nullable EquivalentClick click, boolean undone) {}

  /** The script has a function {@code findClicks}. */
  public static List<Found> run(Tab tab, Script script, List<Sought> sought, Reach reach) {
    return Slices.everywhere(tab, Found.class, script, "findClicks", sought, reach);
  }
}
