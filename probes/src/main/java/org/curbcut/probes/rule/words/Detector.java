package org.curbcut.probes.rule.words;

import java.lang.Character.UnicodeScript;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Weighs words against the language that they are said to be in. The evidence for a rival language
 * is the sum, over the words, of how much better each fits it.
 */
final class Detector {
  /** No single word, such as a loanword, counts for more than this. */
  private static final double MAX_PER_WORD = 8;

  private static final double COMMON_WORD = 6;

  /** Weights that settle it, and that raise a doubt, by the rival's lead in common words. */
  private static final List<Double> PLAIN = List.of(42.0, 28.0, 18.0, 12.0);

  private static final List<Double> LIKELY = List.of(24.0, 12.0, 8.0);

  /** Long technical text drifts towards other languages, but only slowly. */
  private static final double MIN_PER_WORD = 1.5;

  /** Fewer words than this may be a name or a borrowed phrase. */
  private static final int PHRASE = 4;

  private Detector() {}

  /** A language, and the scripts that it is written in. */
  record Claim(String language, Set<UnicodeScript> scripts) {}

  /**
   * Words that are not in the language claimed.
   *
   * @param language the code of the likeliest language; empty if only the script is known
   * @param plain whether the evidence leaves no real doubt
   */
  record Mismatch(String language, UnicodeScript script, int words, double weight, boolean plain) {
    String looksLike() {
      if (!language.isEmpty()) {
        return "reads as " + Languages.name(language);
      }
      String name = script.name().charAt(0) + script.name().substring(1).toLowerCase(Locale.ROOT);
      return "is in " + (script == UnicodeScript.HIRAGANA ? "Japanese" : name) + " script";
    }
  }

  static Optional<Mismatch> check(Wording wording, Claim claim) {
    return wording.byScript().entrySet().stream()
        .filter(entry -> entry.getValue().size() > 1)
        .flatMap(
            entry ->
                (claim.scripts().contains(entry.getKey())
                        ? bySpelling(entry.getValue(), entry.getKey(), claim.language())
                        : byScript(entry.getValue(), entry.getKey()))
                    .stream())
        .max(Comparator.comparing(Mismatch::plain).thenComparing(Mismatch::words));
  }

  /** The language that the words fit best; empty if their script has no list of languages. */
  static String likeliest(List<String> words, UnicodeScript script) {
    return Languages.writtenIn(script).stream()
        .max(Comparator.comparing(rival -> words.stream().mapToDouble(w -> fit(w, rival)).sum()))
        .orElse("");
  }

  /** Whether the words hold enough of the language's common ones, and more than of any other's. */
  static boolean isPlainly(List<String> words, UnicodeScript script, String language) {
    long own = common(words, language);
    return own >= Math.max(2, words.size() / 25)
        && Languages.writtenIn(script).stream()
            .allMatch(rival -> rival.equals(language) || common(words, rival) < own);
  }

  private static Optional<Mismatch> byScript(List<String> words, UnicodeScript script) {
    // Single letters are symbols, as Greek ones are in a formula.
    int count = (int) words.stream().filter(word -> word.length() > 1).count();
    boolean latin = script == UnicodeScript.LATIN;
    if (count < (latin ? PHRASE : 2)) {
      return Optional.empty();
    }
    String language = count < PHRASE ? "" : likeliest(words, script);
    // Pages in every script are full of Latin terms, so those must also make a sentence.
    boolean plain =
        latin
            ? count > PHRASE && words.stream().anyMatch(Languages.commonWords(language)::contains)
            : count >= PHRASE;
    return Optional.of(new Mismatch(language, script, words.size(), count * MAX_PER_WORD, plain));
  }

  private static Optional<Mismatch> bySpelling(
      List<String> words, UnicodeScript script, String claimed) {
    if (!Spelling.knows(claimed)) {
      return Optional.empty();
    }
    return Languages.writtenIn(script).stream()
        .filter(rival -> !rival.equals(claimed))
        .map(rival -> weigh(words, script, claimed, rival))
        .max(Comparator.comparing(Mismatch::weight))
        .filter(best -> !Languages.areKin(claimed, best.language()))
        .filter(best -> best.weight() >= MIN_PER_WORD * words.size())
        .filter(best -> best.weight() >= needed(LIKELY, lead(words, best.language(), claimed)));
  }

  private static double needed(List<Double> weights, long lead) {
    return weights.get((int) Math.max(0, Math.min(lead, weights.size() - 1)));
  }

  private static Mismatch weigh(
      List<String> words, UnicodeScript script, String claimed, String rival) {
    double weight = 0;
    for (String word : words) {
      weight += evidence(word, rival, claimed);
    }
    // A list of dishes or species has foreign spelling too, but not the small words of a sentence.
    long lead = lead(words, rival, claimed);
    boolean sentence =
        words.size() >= PHRASE && lead >= (Languages.commonWords(rival).isEmpty() ? 0 : 1);
    return new Mismatch(
        rival, script, words.size(), weight, sentence && weight >= needed(PLAIN, lead));
  }

  /** How much better a word fits the rival language than the one claimed. */
  static double evidence(String word, String rival, String claimed) {
    return Math.max(-MAX_PER_WORD, Math.min(MAX_PER_WORD, fit(word, rival) - fit(word, claimed)));
  }

  /** How many more of the words are common in the rival language than in the one claimed. */
  private static long lead(List<String> words, String rival, String claimed) {
    return common(words, rival) - common(words, claimed);
  }

  private static long common(List<String> words, String language) {
    Set<String> common = Languages.commonWords(language);
    return words.stream().filter(word -> word.length() > 1 && common.contains(word)).count();
  }

  static double fit(String word, String language) {
    boolean common = word.length() > 1 && Languages.commonWords(language).contains(word);
    return Spelling.fit(word, language) + (common ? COMMON_WORD : 0);
  }
}
