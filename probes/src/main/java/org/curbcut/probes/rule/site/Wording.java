package org.curbcut.probes.rule.site;

import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Compares short texts by their words. */
final class Wording {
  private static final Pattern WORD = Pattern.compile("\\p{L}+");
  private static final int STEM = 4;

  private Wording() {}

  /** Whether two names differ only in case, figures and signs, as “Basket (2)” and “Basket” do. */
  static boolean same(String a, String b) {
    return letters(a).equals(letters(b));
  }

  /** Whether two names have something in common, as “Basket (2)” and “Your basket” have. */
  static boolean overlap(String a, String b) {
    return letters(a).contains(letters(b))
        || letters(b).contains(letters(a))
        || !Collections.disjoint(stems(a), stems(b));
  }

  private static String letters(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.joining());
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
