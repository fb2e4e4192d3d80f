package org.curbcut.probes.explore.state;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.curbcut.core.evidence.PageState.Action;

/**
 * Decides which openers are worth a trial. All of a kind are tried for as long as they reveal
 * something new, and so is each one that says that it opens something.
 */
final class OpenerSample {
  /**
   * One handler may serve controls that do different things, which their words then tell. This much
   * may go into the wordings of one kind that bring nothing new. A trial that does nothing costs 1.
   */
  private static final int MAX_COST = 300;

  private static final int COST_OF_ANSWER = 8;
  private static final int COST_OF_LOAD = 25;

  /** How many things of new builds a script may write for one kind, as a chart does for marks. */
  private static final int MAX_WRITTEN = 3;

  private static final class Kind {
    final Set<String> labels = new HashSet<>();
    final Set<String> outcomes = new HashSet<>();
    int cost;
    int fruitless;
    int written;
    boolean reveals;
  }

  private final Map<String, Kind> kinds = new HashMap<>();
  private final Set<String> seen = new HashSet<>();

  boolean wants(Opener opener) {
    Kind kind = kindOf(opener);
    return opener.promises()
        || kind.fruitless < (isOwn(opener) ? 2 : 1)
        || (kind.cost < MAX_COST && hasNewWords(opener));
  }

  /** Whether one that is not wanted may do something new, since those of its kind have differed. */
  boolean mayDiffer(Opener opener) {
    return hasNewWords(opener) && kindOf(opener).outcomes.size() > 1;
  }

  private boolean isOwn(Opener opener) {
    return opener.handled() || opener.styled() || kindOf(opener).reveals;
  }

  private boolean hasNewWords(Opener opener) {
    return isOwn(opener) && !kindOf(opener).labels.contains(wordsOf(opener));
  }

  /**
   * Takes what a trial has shown, and says whether that is new. Rows that a script draws anew, as
   * in sorting, are nothing new.
   */
  boolean note(Opener opener, StatePage.Operated done) {
    StatePart shown = done.shown();
    Kind kind = kindOf(opener);
    kind.reveals |= shown != null;
    boolean fruitful =
        shown != null
            && (shown.scripted()
                ? seen.add(shown.template()) && ++kind.written <= MAX_WRITTEN
                : seen.add(shown.template() + shown.words()));
    if (!fruitful) {
      kind.labels.add(wordsOf(opener));
      kind.fruitless++;
      kind.cost +=
          done.left() ? COST_OF_LOAD : shown != null || done.requested() ? COST_OF_ANSWER : 1;
    }
    kind.outcomes.add(shown == null ? "" : shown.template());
    return fruitful;
  }

  private Kind kindOf(Opener opener) {
    return kinds.computeIfAbsent(opener.kind(), unused -> new Kind());
  }

  private static String wordsOf(Opener opener) {
    String label = opener.step().label();
    // A number of guests or an age may be what brings up another field.
    return opener.step().action() == Action.SELECT ? label : label.replaceAll("\\d+", "");
  }
}
