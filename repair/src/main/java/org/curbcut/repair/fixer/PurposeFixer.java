package org.curbcut.repair.fixer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;

/** Says what a field asks about the user. */
final class PurposeFixer implements Fixer {

  private static final Pattern NEW =
      Pattern.compile("(?i)\\b(new|choose|create|confirm|repeat|retype|register|sign ?up|join)\\b");

  @Override
  public String name() {
    return "input-purpose";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    return marked.spots(fault -> fault.criterion().equals("1.3.5")).stream()
        .filter(spot -> spot.fact("expected").matches("[a-z0-9-]+"))
        .map(spot -> propose(spot, marked.ask("purposeFacts", spot.subject())))
        .toList();
  }

  private static Proposal propose(MarkedPage.Spot spot, JsonNode facts) {
    String token = spot.fact("expected");
    String context =
        String.join(" ", spot.fact("label"), spot.fact("heading"), facts.path("buttons").asText());
    if (token.equals("current-password")
        && !spot.fact("label").matches("(?is).*\\b(current|old|existing)\\b.*")
        && (facts.path("passwords").asInt() > 1
            || (NEW.matcher(context).find()
                && !context.matches("(?is).*\\b(log|sign) ?in\\b.*")))) {
      return Proposal.setting(
          spot, "autocomplete", "new-password", 0.8, "The form asks for a password to be chosen.");
    }
    boolean part = token.matches("bday|tel|cc-exp") && facts.path("partial").asBoolean();
    return Proposal.setting(
        spot,
        "autocomplete",
        token,
        part ? Proposal.GUESS : 0.85,
        part
            ? "The label asks for this, but the field seems to hold only a part of it."
            : "The field's label asks for this.");
  }
}
