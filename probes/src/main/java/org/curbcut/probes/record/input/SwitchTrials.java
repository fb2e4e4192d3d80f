package org.curbcut.probes.record.input;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The search for a control that turns a kind of input off.
 *
 * @param moreUntried whether toggles, or controls that are named for that input, were left out
 * @param hint what suggests a switch that could not be tried on this page
 */
public record SwitchTrials(List<Trial> trials, boolean moreUntried, @Nullable Hint hint) {
  /**
   * One control was worked, and the input sent again.
   *
   * @param shown whether a user can see the control, if need be after pressing one that is named
   *     for settings
   * @param diverts whether it also opened or changed something else, or moved focus into a field
   * @param answered the keys or movements that the page still answered afterwards
   * @param opener the label of the control that brought it on show, if one did
   */
  public record Trial(
      String control,
      boolean shown,
      boolean diverts,
      List<String> answered,
      @Nullable String opener) {}

  /** The text is a link's, or a sentence. */
  public record Hint(Source source, String text) {}

  public enum Source {
    LINK,
    SENTENCE
  }
}
