package org.curbcut.probes.rule.name;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.AxNode;
import org.curbcut.core.evidence.Item;

/**
 * What followed the activation of a control. To flip is to change, and change back the next time.
 *
 * @param before its state attributes, such as {@code aria-expanded=false}
 * @param acted whether the document changed or tried to navigate
 * @param pageFlips whether other content was shown or hidden
 * @param panelChanged whether what {@code aria-controls} names was shown or hidden
 * @param pageChanged whether the first activation showed or hid anything
 * @param discloses whether content other than a dialog came and went
 * @param chosen whether a class such as {@code active} flipped, or came over from a sibling
 * @param relayed whether it worked a native control
 */
record Trial(
    String before,
    String after,
    boolean acted,
    boolean renamed,
    boolean lookFlips,
    boolean pageFlips,
    boolean panelChanged,
    boolean pageChanged,
    boolean discloses,
    boolean chosen,
    boolean relayed) {

  /** What is wrong or doubtful about the control's state; empty if nothing is. */
  Optional<Item> objection(Control control, AxNode node) {
    if (!before.equals(after)) {
      return Optional.empty();
    }
    Map<String, String> facts =
        Map.of("role", node.role(), "name", node.name(), "before", before, "after", after);
    boolean switchesTab = node.role().equals("tab") && pageChanged;
    if (before.isEmpty()) {
      boolean marks = chosen && !node.role().equals("link");
      if (!renamed && !relayed && (discloses || marks || switchesTab)) {
        String effect = discloses ? "shows and hides content" : "visibly marks it as chosen";
        return Optional.of(
            control.item(
                VIOLATION,
                "state-missing",
                "Activation " + effect + ", but it exposes no state and its name stays the same.",
                facts));
      }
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
        panelChanged
            || switchesTab
            || chosen
            || (acted && before.contains("aria-valuenow"))
            || (before.contains("aria-expanded") ? pageFlips : lookFlips && !renamed);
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
