package org.curbcut.probes.rule.site;

import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Compares short texts by their words. */
final class Wording {
  private static final Pattern WORD = Pattern.compile("\\p{L}+");
  private static final int STEM = 4;

  private Wording() {}

  /** Whether two names have a word in common, as “Basket (2)” and “Your basket” have. */
  static boolean agree(String a, String b) {
    if (a.equals(b)) {
      return true;
    }
    Set<String> first = stems(a);
    Set<String> second = stems(b);
    return first.isEmpty() || second.isEmpty() || !Collections.disjoint(first, second);
  }

  /** Whether all the words of {@code part} are in {@code whole}. */
  static boolean within(String part, String whole) {
    return !stems(part).isEmpty() && stems(whole).containsAll(stems(part));
  }

  private static Set<String> stems(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(word -> word.group().substring(0, Math.min(STEM, word.group().length())))
        .collect(Collectors.toSet());
  }
}
