package org.curbcut.probes.record.keyboard;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What Enter did on each kind of button, and on those that they brought up.
 *
 * @param presses those of the buttons that are there on load
 * @param pressed how many were pressed in all
 * @param unopened what listens for a click in a panel that no button opened, and cannot take focus
 * @param unpressed how many kinds of button lay past the limit
 * @param unclickedPanels in how many panels the pointer targets lay past the limit
 */
public record ButtonPresses(
    List<KeyPress> presses,
    int pressed,
    List<Opened> opened,
    List<Element> unopened,
    int unpressed,
    int unclickedPanels) {
  /**
   * What was found in what a button brought up.
   *
   * @param focus null unless it is a dialog or menu that a button of the loaded page opens
   * @param stops those that were met in it
   */
  public record Opened(
      @Nullable PanelFocus focus,
      List<Stop> stops,
      List<Loop> loops,
      List<String> unexamined,
      @Nullable TargetTrials targets) {}
}
