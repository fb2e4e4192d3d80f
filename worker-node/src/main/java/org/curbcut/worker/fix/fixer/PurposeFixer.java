package org.curbcut.worker.fix.fixer;

import java.util.List;

/** Says what a field asks about the user. */
final class PurposeFixer implements Fixer {

  @Override
  public String name() {
    return "input-purpose";
  }

  @Override
  public List<Proposal> propose(Draft draft) {
    return draft.spots(fault -> fault.criterion().equals("1.3.5")).stream()
        .filter(spot -> spot.fact("expected").matches("[a-z0-9-]+"))
        .map(
            spot ->
                Proposal.setting(
                    spot,
                    "autocomplete",
                    spot.fact("expected"),
                    0.85,
                    "The field's label asks for this."))
        .toList();
  }
}
