package org.curbcut.repair.fixer;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Gives a page, or a passage, the language that it is written in. */
final class LanguageFixer implements Fixer {

  @Override
  public String name() {
    return "language";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    return marked.spots(fault -> fault.criterion().matches("3\\.1\\.[12]")).stream()
        .flatMap(spot -> propose(spot).stream())
        .toList();
  }

  private static Optional<Proposal> propose(MarkedPage.Spot spot) {
    String given = spot.subject().attribute("lang").strip();
    String detected = spot.fact("reads_as");
    if (given.matches("(?i)[a-z]{2,3}_\\w+")
        && given.toLowerCase(Locale.ROOT).startsWith(detected)) {
      return Optional.of(
          Proposal.setting(
              spot,
              "lang",
              given.replace('_', '-'),
              0.9,
              "A language tag has a hyphen between its parts."));
    }
    if (detected.isEmpty()) {
      return Optional.empty();
    }
    boolean sure = spot.fact("sure").equals("true");
    Proposal proposal =
        Proposal.setting(
            spot,
            "lang",
            detected,
            sure ? 0.9 : Proposal.GUESS,
            sure
                ? "The text is in this language."
                : "The text fits this language best, but is too short or mixed to be sure.");
    return Optional.of(
        spot.subject().attributes().containsKey("xml:lang")
            ? proposal.and(spot.subject().setting("xml:lang", detected))
            : proposal);
  }
}
