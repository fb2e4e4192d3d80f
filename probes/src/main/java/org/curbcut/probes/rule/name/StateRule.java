package org.curbcut.probes.rule.name;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.AxNode;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.control.Activation;
import org.curbcut.probes.record.control.Control;

/** A control that activation visibly toggles must expose that state. */
final class StateRule {
  private StateRule() {}

  /** What is wrong or doubtful about the control's state; empty if nothing is. */
  static Optional<Item> objection(Control control, AxNode node, Activation seen) {
    String before = seen.before();
    String after = seen.after();
    if (!before.equals(after)) {
      return Optional.empty();
    }
    Map<String, String> facts =
        Map.of("role", node.role(), "name", node.name(), "before", before, "after", after);
    boolean switchesTab = node.role().equals("tab") && seen.pageChanged();
    if (before.isEmpty()) {
      boolean marks = seen.chosen() && !node.role().equals("link");
      if (!seen.renamed() && !seen.relayed() && (seen.discloses() || marks || switchesTab)) {
        String effect = seen.discloses() ? "shows and hides content" : "visibly marks it as chosen";
        return Optional.of(
            ControlItems.of(
                control,
                VIOLATION,
                "state-missing",
                "Activation " + effect + ", but it exposes no state and its name stays the same.",
                facts));
      }
      return (seen.pageFlips() || seen.lookFlips() || seen.panelChanged()) && !seen.renamed()
          ? Optional.of(
              ControlItems.of(
                  control,
                  CANDIDATE,
                  "state-missing",
                  "It switches something on and off and exposes no state; whether users need one"
                      + " takes judgement.",
                  facts))
          : Optional.empty();
    }
    boolean visiblyToggles =
        seen.panelChanged()
            || switchesTab
            || seen.chosen()
            || (seen.acted() && before.contains("aria-valuenow"))
            || (before.contains("aria-expanded")
                ? seen.pageFlips()
                : seen.lookFlips() && !seen.renamed());
    return Optional.of(
        visiblyToggles
            ? ControlItems.of(
                control,
                VIOLATION,
                "state-stale",
                "Activation visibly toggles it, but it stays " + before + ".",
                facts)
            : ControlItems.of(
                control,
                CANDIDATE,
                "state-stale",
                "A click left its state as it was; whether it should have changed needs a trial.",
                facts));
  }
}
