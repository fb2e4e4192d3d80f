package org.curbcut.probes.rule.words;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The words of a text that tell its language, by script. Names, addresses, identifiers and filler
 * text belong to no language, and are left out.
 */
record Wording(Map<UnicodeScript, List<String>> byScript) {
  private static final Pattern CODE =
      Pattern.compile("(?<!\\S)[!-~]{0,200}?(?:[@_=\\\\{}<>]|://|\\w\\.\\w|[a-z]\\d|--)[!-~]*");
  private static final Pattern WORD =
      Pattern.compile("\\p{IsLatin}[\\p{IsLatin}\\p{M}]*|[\\p{L}\\p{M}&&\\P{IsLatin}]+");
  private static final Pattern FILLER =
      Pattern.compile(
          "(?i)\\b(lorem|ipsum|amet|consectetur|adipiscing|eiusmod|aliqua\\w*|nostrud|ullamco\\w*"
              + "|duis|excepteur|cupidatat|pellentesque|vestibulum|curabitur|suspendisse|mauris"
              + "|nullam|donec|vivamus|praesent|fusce|aenean|maecenas|phasellus|nunc|etiam|quis"
              + "|eget|nibh|tincidunt|voluptat\\w+|euismod|faucibus|sagittis|dapibus|cras)\\b");

  /** Scripts without spaces have about this many letters to a word. */
  private static final int LETTERS_PER_WORD = 2;

  static boolean isFiller(String text) {
    return FILLER.matcher(text).find();
  }

  static Wording of(String sentence) {
    return of(sentence, false);
  }

  /** With the capitalised words too, which may be names, or a title in any language. */
  static Wording withNames(String sentence) {
    return of(sentence, true);
  }

  private static Wording of(String sentence, boolean names) {
    String prose = CODE.matcher(sentence).replaceAll(" ");
    List<String> words = WORD.matcher(prose).results().map(MatchResult::group).toList();
    boolean shouted = words.size() > 3 && prose.equals(prose.toUpperCase(Locale.ROOT));
    Map<UnicodeScript, List<String>> byScript = new EnumMap<>(UnicodeScript.class);
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      boolean opens = i == 0 && words.size() > 1 && isLower(words.get(1));
      if (names || shouted || opens || isLower(word)) {
        UnicodeScript script = scriptOf(word);
        List<String> kept = byScript.computeIfAbsent(script, unused -> new ArrayList<>());
        int step = isUnspaced(script) ? LETTERS_PER_WORD : word.length();
        for (int at = 0; at < word.length(); at += step) {
          kept.add(word.substring(at, Math.min(word.length(), at + step)).toLowerCase(Locale.ROOT));
        }
      }
    }
    byScript.remove(UnicodeScript.COMMON);
    byScript.remove(UnicodeScript.INHERITED);
    return new Wording(byScript);
  }

  static Wording join(List<Wording> parts) {
    Map<UnicodeScript, List<String>> all = new EnumMap<>(UnicodeScript.class);
    for (Wording part : parts) {
      part.byScript.forEach(
          (script, words) ->
              all.computeIfAbsent(script, unused -> new ArrayList<>()).addAll(words));
    }
    return new Wording(all);
  }

  List<String> words() {
    return byScript.values().stream().flatMap(List::stream).toList();
  }

  int size() {
    return byScript.values().stream().mapToInt(List::size).sum();
  }

  private static boolean isLower(String word) {
    return word.codePoints().noneMatch(Character::isUpperCase);
  }

  private static boolean isUnspaced(UnicodeScript script) {
    return script == UnicodeScript.HAN
        || script == UnicodeScript.HIRAGANA
        || script == UnicodeScript.THAI;
  }

  /** Japanese mixes three scripts in a run of letters, and counts as hiragana. */
  private static UnicodeScript scriptOf(String word) {
    UnicodeScript first = UnicodeScript.of(word.codePointAt(0));
    boolean kana =
        first != UnicodeScript.LATIN
            && word.codePoints()
                .mapToObj(UnicodeScript::of)
                .anyMatch(s -> s == UnicodeScript.HIRAGANA || s == UnicodeScript.KATAKANA);
    return kana ? UnicodeScript.HIRAGANA : first;
  }
}
