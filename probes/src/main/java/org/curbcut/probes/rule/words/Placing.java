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
