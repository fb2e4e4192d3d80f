package org.curbcut.probes.explore.keyboard;

import java.util.List;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.explore.ExploredPage;

/** Tells in which states the keyboard has work left to do. */
final class States {
  private States() {}

  /** What hover or focus shows has been met by the walk and by {@link MenuHoverer}. */
  static boolean isFleeting(PageState state) {
    return state.steps().stream()
        .map(PageState.Step::action)
        .anyMatch(action -> action == PageState.Action.HOVER || action == PageState.Action.FOCUS);
  }

  static boolean isStillShown(ExploredPage page) {
    return !page.state().steps().isEmpty()
        && page.open()
            .filter(tab -> Driver.everywhere(tab, Boolean.class, "isScopeShown").contains(true))
            .isPresent();
  }

  /** Has the state's part shown again, if a click on its last opener does that. */
  static void reopen(Driver driver, PageState state) {
    List<PageState.Step> steps = state.steps();
    if (!steps.isEmpty()) {
      driver.at(steps.get(steps.size() - 1).selector(), "reopenScope");
    }
  }

  /**
   * Whether loops and pointer targets are to be sought here. {@link ButtonPresser} has done that
   * where Enter on buttons leads, and what only a pointer opens has failed at its opener.
   */
  static boolean needsTrials(ExploredPage page) {
    List<String> openers = page.state().steps().stream().map(PageState.Step::selector).toList();
    if (openers.isEmpty()) {
      return true;
    }
    Tab tab = page.open().orElseGet(page::resting);
    boolean pastPresses = page.state().variant() == Variant.NARROW && openers.size() > 1;
    return (pastPresses
            || Driver.everywhere(tab, Boolean.class, "holdsOtherThanButtons", openers)
                .contains(true))
        && !Driver.everywhere(tab, Boolean.class, "holdsPointerOnly", openers).contains(true);
  }
}
