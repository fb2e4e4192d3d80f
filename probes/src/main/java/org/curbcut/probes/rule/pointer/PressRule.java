package org.curbcut.probes.rule.pointer;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.input.Gestures;
import org.curbcut.probes.record.input.InputChange;
import org.curbcut.probes.rule.Items;

/** 2.5.2: nothing is done on the press that letting go elsewhere does not undo. */
final class PressRule {
  private static final Pattern DONE =
      Pattern.compile("navigation|message|fewer|order|text|value|more|@aria-(pressed|checked)");
  private static final Pattern SLIDES = Pattern.compile("(?i)slider|track|thumb|handle|range|drag");
  private static final Pattern AT_ONCE =
      Pattern.compile(
          "(?i)\\b(piano|synth\\w*|drums?|keyboard|keypad|numpad|game|draw\\w*|paint|signature)\\b");

  private PressRule() {}

  static Item judge(Gestures.Press press) {
    Gestures.Left left = press.left();
    if (left == null) {
      return item(PASS, press, "Pressing it and letting go elsewhere leaves nothing changed.");
    }
    List<InputChange> done =
        left.changes().stream().filter(change -> DONE.matcher(change.aspect()).matches()).toList();
    boolean leaves = done.stream().anyMatch(change -> change.name().isEmpty());
    boolean removes = done.stream().anyMatch(change -> change.aspect().equals("fewer"));
    if (!leaves && (left.opensOrSlides() || (!removes && (press.tracks() || left.hearsMoves())))) {
      return item(PASS, press, "The press opens a list or starts a drag, which can be reversed.");
    }
    if (done.isEmpty() && left.lookSticks()) {
      return item(PASS, press, "Pressing it and letting go elsewhere changes only its look.");
    }
    String problem =
        "As soon as it is pressed it %s, and moving away before letting go does not undo that."
            .formatted(Phrases.of(done.isEmpty() ? left.changes() : done));
    Optional<String> doubt =
        done.isEmpty()
            ? Optional.of("that completes a function")
            : doubt(left, leaves, press.tracks());
    return doubt
        .map(unknown -> item(CANDIDATE, press, problem + " Unknown: whether " + unknown + "."))
        .orElseGet(() -> item(VIOLATION, press, problem));
  }

  private static Optional<String> doubt(Gestures.Left left, boolean leaves, boolean tracks) {
    if (AT_ONCE.matcher(left.context()).find()
        || left.changes().stream().anyMatch(change -> change.aspect().equals("sound"))) {
      return Optional.of("acting on the press is essential, as on a keyboard or in a game");
    }
    if (!leaves && left.undoOffered()) {
      return Optional.of("a control on the page undoes it");
    }
    if (!leaves
        && (tracks
            || left.hearsMoves()
            || (left.pageHearsMoves() && SLIDES.matcher(left.context()).find()))) {
      return Optional.of("the press only starts a drag");
    }
    return left.choice()
        ? Optional.of("choosing another one is enough to undo it")
        : Optional.empty();
  }

  private static Item item(Item.Kind kind, Gestures.Press press, String message) {
    Gestures.Left left = press.left();
    String effect = Phrases.of(left == null ? List.of() : left.changes());
    return Items.of(
        kind, press.element(), "2.5.2", "down-event", message, Map.of("effect", effect));
  }
}
