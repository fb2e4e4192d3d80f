package org.curbcut.probes.record.keyboard;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.PageState;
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

  public static final ButtonPresses NONE =
      new ButtonPresses(List.of(), 0, List.of(), List.of(), 0, 0);

  /**
   * What was found in what a button brought up.
   *
   * @param steps the buttons that lead to it
   * @param focus null unless it is a dialog or menu; past the first step, a modal dialog
   * @param stops those that were met in it
   */
  public record Opened(
      List<PageState.Step> steps,
      @Nullable PanelFocus focus,
      List<Stop> stops,
      List<Loop> loops,
      List<String> unexamined,
      @Nullable TargetTrials targets) {

    public Opened after(List<PageState.Step> others) {
      return new Opened(others, focus, stops, loops, unexamined, targets);
    }

    /** The state in which it is open, in the variant that was explored. */
    public PageState state(PageState explored) {
      return new PageState(explored.variant(), steps);
    }
  }
}
