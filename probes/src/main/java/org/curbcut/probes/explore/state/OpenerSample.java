package org.curbcut.probes.explore.state;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Decides which openers are worth a trial. All of a kind are tried for as long as they reveal
 * something new, and so is each one that says that it opens something.
 */
final class OpenerSample {
  /** How many of a kind may show nothing, or only a copy, before the rest are taken to. */
  private static final int MAX_FRUITLESS = 2;

  /** One handler may serve controls that do different things, which their words then tell. */
  private static final int MAX_LABELS = 12;

  private final Map<String, Integer> fruitless = new HashMap<>();
  private final Map<String, Set<String>> labels = new HashMap<>();

  boolean wants(Opener opener) {
    if (opener.promises() || fruitless.getOrDefault(opener.kind(), 0) < most(opener)) {
      return true;
    }
    Set<String> tried = labels.getOrDefault(opener.kind(), Set.of());
    return opener.handled() && tried.size() < MAX_LABELS && !tried.contains(wordsOf(opener));
  }

  void note(Opener opener, boolean fruitful) {
    if (!fruitful) {
      labels.computeIfAbsent(opener.kind(), kind -> new HashSet<>()).add(wordsOf(opener));
      fruitless.merge(opener.kind(), 1, Integer::sum);
    }
  }

  private static int most(Opener opener) {
    return opener.handled() || opener.styled() ? MAX_FRUITLESS : 1;
  }

  private static String wordsOf(Opener opener) {
    return opener.step().label().replaceAll("\\d+", "");
  }
}
