package org.curbcut.probes.rule.words;

import java.lang.Character.UnicodeScript;
import java.util.List;
import org.curbcut.probes.rule.words.Detector.Claim;

/**
 * Whether words fit the language claimed about as well as any other. Between that and a plain
 * mismatch lies what a judge must read.
 */
final class Placing {
  /** A rival's lead over a whole phrase that is more than chance. */
  private static final double PHRASE = 7;

  /** The same for two words that stand alone, which have less room to show it. */
  private static final double PAIR = 3.5;

  /** The same, uncapped, for two words within a sentence that both lean to the rival. */
  private static final double PAIR_WITHIN = 20;

  /** The same if one of the two is a common word of the rival. */
  private static final double COMMON_PAIR_WITHIN = 7;

  /** Any long sentence has a few words in a row that look foreign, so these need a greater lead. */
  private static final double WITHIN_SENTENCE = 18;

  /** The same for a word that stands alone, whose lead is not capped. */
  private static final double WORD = 12;

  /** A shorter word that stands alone is as likely an abbreviation. */
  private static final int SHORTEST_WORD = 4;

  private Placing() {}

  /** Whether the words of the commonest script fit, taken together. */
  static boolean fitsAsWhole(Wording wording, Claim claim) {
    return wording.byScript().entrySet().stream()
        .filter(entry -> 2 * entry.getValue().size() >= wording.size())
        .allMatch(entry -> fits(entry.getValue(), entry.getKey(), claim, Double.MAX_VALUE));
  }

  /** Whether the words fit, and so does each stretch of them. */
  static boolean fitsThroughout(Wording wording, Claim claim) {
    return wording.byScript().entrySet().stream()
        .allMatch(entry -> fits(entry.getValue(), entry.getKey(), claim, WITHIN_SENTENCE));
  }

  /**
   * Whether two words in a row may be in another language. Their capped leads can never add up to
   * what a stretch needs.
   *
   * @param withNames the same sentence with its capitalised words, as a greeting may have
   */
  static boolean hasForeignPair(Wording wording, Wording withNames, Claim claim) {
    if (!Spelling.knows(claim.language())) {
      return false;
    }
    for (UnicodeScript script : claim.scripts()) {
      List<String> words = withNames.byScript().getOrDefault(script, List.of());
      List<String> plain = wording.byScript().getOrDefault(script, List.of());
      for (int i = 2; i <= words.size(); i++) {
        List<String> pair = words.subList(i - 2, i);
        if (isForeign(
            pair, words.size() == 2, !plain.containsAll(pair), script, claim.language())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isForeign(
      List<String> pair, boolean alone, boolean named, UnicodeScript script, String claimed) {
    if (Languages.writtenIn(script).isEmpty()
        || pair.stream()
            .anyMatch(word -> word.length() < 2 || Languages.commonWords(claimed).contains(word))) {
      return false;
    }
    for (String rival : Languages.rivalsOf(claimed, script)) {
      boolean common =
          pair.stream()
              .anyMatch(word -> word.length() > 2 && Languages.commonWords(rival).contains(word));
      if (named && !common) {
        continue;
      }
      double first = Detector.fit(pair.get(0), rival) - Detector.fit(pair.get(0), claimed);
      double second = Detector.fit(pair.get(1), rival) - Detector.fit(pair.get(1), claimed);
      double needed = alone ? PAIR : common ? COMMON_PAIR_WITHIN : PAIR_WITHIN;
      if (first + second >= needed && (alone || common || Math.min(first, second) > 0)) {
        return true;
      }
    }
    return false;
  }

  private static boolean fits(List<String> all, UnicodeScript script, Claim claim, double stretch) {
    // Single letters are symbols, as Greek ones are in a formula.
    List<String> words = all.stream().filter(word -> word.length() > 1).toList();
    if (words.isEmpty()) {
      return true;
    }
    if (!claim.scripts().contains(script)) {
      // Pages in every script are full of single Latin terms.
      return script == UnicodeScript.LATIN && words.size() == 1;
    }
    if (Languages.writtenIn(script).isEmpty()) {
      return true;
    }
    return Spelling.knows(claim.language())
        && Languages.rivalsOf(claim.language(), script).stream()
            .noneMatch(rival -> leads(words, rival, claim.language(), stretch));
  }

  private static boolean leads(List<String> words, String rival, String claimed, double stretch) {
    if (words.size() == 1) {
      String word = words.get(0);
      return word.length() >= SHORTEST_WORD
          && Detector.fit(word, rival) - Detector.fit(word, claimed) >= WORD;
    }
    double whole = 0;
    double recent = 0;
    for (String word : words) {
      double evidence = Detector.evidence(word, rival, claimed);
      whole += evidence;
      recent = Math.max(0, recent + evidence);
      if (recent >= stretch) {
        return true;
      }
    }
    return whole >= PHRASE;
  }
}
