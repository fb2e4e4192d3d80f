package org.curbcut.probes.rule.pointer;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.curbcut.probes.record.input.EquivalentClick;
import org.curbcut.probes.record.input.InputChange;
import org.curbcut.probes.record.input.SwitchTrials;

/** Puts recorded input trials into words. */
final class Phrases {
  private static final int MAX_CHANGES = 3;

  private Phrases() {}

  /** As the end of a sentence that begins "It". */
  static String of(List<InputChange> changes) {
    return changes.isEmpty()
        ? "changes nothing"
        : changes.stream()
            .limit(MAX_CHANGES)
            .map(change -> (verb(change.aspect()) + " " + change.name()).strip())
            .collect(Collectors.joining(", and "));
  }

  static String of(EquivalentClick click) {
    return click.outcomes().isEmpty()
        ? click.how()
        : click.how() + ", which " + of(click.outcomes());
  }

  /** What is unknown, if none of the switches worked; empty if the page plainly has none. */
  static Optional<String> doubt(SwitchTrials switches) {
    if (switches.moreUntried()) {
      return Optional.of("whether one of the controls that were not tried turns it off");
    }
    return Optional.ofNullable(switches.hint()).map(hint -> "whether " + of(hint));
  }

  /** What is unknown of a switch after which the input had no effect; empty if nothing is. */
  static Optional<String> doubt(SwitchTrials.Trial worked) {
    if (worked.diverts()) {
      return Optional.of(
          "whether that control is a switch, since it opens or changes something else");
    }
    String way =
        worked.opener() == null
            ? ""
            : ", which appears after pressing \"%s\"".formatted(worked.opener());
    return worked.shown()
        ? Optional.empty()
        : Optional.of("whether a user can find that control" + way);
  }

  private static String of(SwitchTrials.Hint hint) {
    return switch (hint.source()) {
      case LINK -> "the link \"%s\" leads to a way to turn it off".formatted(hint.text());
      case SENTENCE -> "\"%s\" describes a way to turn it off".formatted(hint.text());
    };
  }

  private static String verb(String aspect) {
    return switch (aspect) {
      case "navigation" -> "goes to another address";
      case "message" -> "shows a message box";
      case "question" -> "asks for confirmation";
      case "request" -> "sends a request";
      case "sound" -> "plays media";
      case "fewer" -> "removes content from";
      case "more" -> "adds content to";
      case "order" -> "reorders";
      case "focus" -> "moves focus to";
      case "scroll" -> "scrolls";
      case "pixels" -> "redraws";
      default ->
          "changes the %s of"
              .formatted(
                  aspect
                      .replaceFirst("^@(.*)", "$1 attribute")
                      .replaceFirst("^style (.*)", "$1 style"));
    };
  }
}
