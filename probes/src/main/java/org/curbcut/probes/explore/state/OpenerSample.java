package org.curbcut.probes.explore.state;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which openers are worth a trial. All of a kind are tried for as long as they reveal
 * something new, and so is each one that says that it opens something.
 */
final class OpenerSample {
  /** One handler may serve controls that do different things, which their words then tell. */
  private static final int MAX_LABELS = 12;

  /** How many things of new builds a script may write for one kind, as a chart does for marks. */
  private static final int MAX_WRITTEN = 3;

  private static final class Kind {
    final Set<String> labels = new HashSet<>();
    int fruitless;
    int written;
    boolean reveals;
  }

  private final Map<String, Kind> kinds = new HashMap<>();
  private final Set<String> seen = new HashSet<>();

  boolean wants(Opener opener) {
    Kind kind = kindOf(opener);
    boolean own = opener.handled() || opener.styled() || kind.reveals;
    return opener.promises()
        || kind.fruitless < (own ? 2 : 1)
        || (own && kind.labels.size() < MAX_LABELS && !kind.labels.contains(wordsOf(opener)));
  }

  /**
   * Takes what a trial has shown. Rows that a script draws anew, as in sorting, are nothing new.
   */
  void note(Opener opener, @Nullable StatePart shown) {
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
    }
  }

  private Kind kindOf(Opener opener) {
    return kinds.computeIfAbsent(opener.kind(), unused -> new Kind());
  }

  private static String wordsOf(Opener opener) {
    return opener.step().label().replaceAll("\\d+", "");
  }
}
