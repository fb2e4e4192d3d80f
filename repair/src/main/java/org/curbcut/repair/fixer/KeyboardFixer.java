package org.curbcut.repair.fixer;

import java.util.ArrayList;
import java.util.List;

/** Lets keys work a control that answered only to a click. */
final class KeyboardFixer implements Fixer {
  private static final String KEYS =
      "if (event.target === this) if (event.key === 'Enter' || event.key === ' ') {"
          + " event.preventDefault(); this.click(); }";

  @Override
  public String name() {
    return "keyboard";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Proposal> proposals = new ArrayList<>();
    for (MarkedPage.Spot spot :
        marked.spots("pointer-only|no-key-response|scrollable-region-focusable|control-role")) {
      PageElement control = spot.subject();
      if (spot.faults().stream().allMatch(fault -> fault.is("scrollable-region-focusable"))) {
        proposals.add(
            Proposal.setting(
                spot, "tabindex", "0", 0.9, "With focus, it scrolls by the arrow keys."));
      } else if (spot.faults().stream().anyMatch(fault -> fault.criterion().equals("2.1.1"))
          && !control.attributes().containsKey("onkeydown")) {
        proposals.add(operable(spot, marked.ask("isLeaf", control).asBoolean()));
      } else if (spot.faults().stream().allMatch(fault -> fault.is("control-role"))
          && control.attribute("role").isBlank()) {
        proposals.add(
            Proposal.setting(
                spot,
                "role",
                "button",
                marked.ask("isLeaf", control).asBoolean() ? 0.7 : Proposal.GUESS,
                "It acts as a button."));
      }
    }
    return proposals;
  }

  private static Proposal operable(MarkedPage.Spot spot, boolean leaf) {
    PageElement control = spot.subject();
    boolean builtIn =
        control.tag().matches("button|input|select|textarea|summary")
            || control.attributes().containsKey("href");
    if (builtIn) {
      return Proposal.setting(spot, "tabindex", null, 0.7, "This kept it out of the Tab order.");
    }
    Proposal keyed =
        Proposal.setting(
            spot,
            "onkeydown",
            KEYS,
            leaf ? 0.75 : Proposal.GUESS,
            leaf
                ? "Tab now reaches it, and Enter or Space clicks it."
                : "It holds other controls or structure, which a button's role would hide.");
    keyed =
        control.attribute("tabindex").matches("\\d+")
            ? keyed
            : keyed.and(control.setting("tabindex", "0"));
    return control.attribute("role").isBlank()
        ? keyed.and(control.setting("role", "button"))
        : keyed;
  }
}
