package org.curbcut.worker.probe.name;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.Map;
import java.util.Optional;
import org.curbcut.core.evidence.Item;
import org.curbcut.worker.browser.AxNode;

/**
 * What followed the activation of a control. To flip is to change, and change back the next time.
 *
 * @param before its state attributes, such as {@code aria-expanded=false}
 * @param acted whether the document changed or tried to navigate
 * @param pageFlips whether other content was shown or hidden
 * @param panelChanged whether what {@code aria-controls} names was shown or hidden
 */
record Trial(
    String before,
    String after,
    boolean acted,
    boolean renamed,
    boolean lookFlips,
    boolean pageFlips,
    boolean panelChanged) {

  /** What is wrong or doubtful about the control's state; empty if nothing is. */
  Optional<Item> objection(Control control, AxNode node) {
    if (!before.equals(after)) {
      return Optional.empty();
    }
    Map<String, String> facts =
        Map.of("role", node.role(), "name", node.name(), "before", before, "after", after);
    if (before.isEmpty()) {
      return (pageFlips || lookFlips || panelChanged) && !renamed
          ? Optional.of(
              control.item(
                  CANDIDATE,
                  "state-missing",
                  "It switches something on and off and exposes no state; whether users need one"
                      + " takes judgement.",
                  facts))
          : Optional.empty();
    }
    boolean visiblyToggles =
        panelChanged || (before.contains("aria-expanded") ? pageFlips : lookFlips && !renamed);
    return Optional.of(
        visiblyToggles
            ? control.item(
                VIOLATION,
                "state-stale",
                "Activation visibly toggles it, but it stays " + before + ".",
                facts)
            : control.item(
                CANDIDATE,
                "state-stale",
                "A click left its state as it was; whether it should have changed needs a trial.",
                facts));
  }
}
