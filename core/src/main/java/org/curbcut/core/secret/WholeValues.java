package org.curbcut.core.secret;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds a password that is an ordinary word, such as {@code admin}, where it stands as a whole
 * value. In a path, a class name or a sentence, the same word is part of the page.
 */
final class WholeValues {
  private static final int REACH = 100;

  /** An attribute, a parameter, a variable, or a property that may hold a list. */
  private static final Pattern NAME_BEFORE =
      Pattern.compile(
          "(?<![\\w-])([\\w-]++)[\"']?\\s*+(?:=|(?:[:=]|[!=]==?)\\s*+(?:\\[(?:\\s*+\"[^\"]*+\",)*+\\s*+)?([\"'`]))\\z");

  /** Names whose values hold a page together. */
  private static final Pattern STRUCTURAL =
      Pattern.compile(
          "(?i)(.*[-_])?(id|class(name)?|for|form|list|headers|slot|is|rel|as|lang|dir|target|toggle|method"
              + "|href|src|action|path|route|url|roles?|type|kind|state|status|scope|mode|theme|layout|page|view|tab"
              + "|section|module|controller|component|icon|autocomplete|display|position|style)"
              + "|aria-(?!label$|description$|valuetext$).*");

  private static final Pattern OPEN_TAG = Pattern.compile("<[a-zA-Z][^<>]*+\\z");
  private static final Pattern TEXT_BEFORE = Pattern.compile(">\\s*+\\z");
  private static final Pattern TEXT_AFTER = Pattern.compile("\\s*+<");
  private static final Pattern BARE_END = Pattern.compile("[\\s&#;\"'<>\\]]|\\z");

  /** Such as "Your password is". */
  private static final Pattern ANNOUNCED =
      Pattern.compile(
          "(?i)\\b(?:(?:pass(?:word|wort|code|phrase)?|pwd?|pin|secret|token|key)(?: is|"
              + " was|:)|password|bearer) ++[\"']?\\z");

  private static final Pattern WORD_END = Pattern.compile("(?![\\w/-])");

  private WholeValues() {}

  /** Where the word starts, each time that it is a whole value. */
  static IntStream places(String word, String text) {
    return IntStream.iterate(text.indexOf(word), at -> at >= 0, at -> text.indexOf(word, at + 1))
        .filter(at -> at == 0 || !Character.isLetterOrDigit(text.charAt(at - 1)))
        .filter(
            at -> {
              int end = at + word.length();
              return isWhole(
                  text.substring(Math.max(0, at - REACH), at),
                  text.substring(end, Math.min(text.length(), end + REACH)));
            });
  }

  private static boolean isWhole(String before, String after) {
    if (!WORD_END.matcher(after).lookingAt()) {
      return false;
    }
    if ((before + after).matches("\\s*|\"\"")
        || (TEXT_BEFORE.matcher(before).find() && TEXT_AFTER.matcher(after).lookingAt())
        || ANNOUNCED.matcher(before).find()) {
      return true;
    }
    Matcher named = NAME_BEFORE.matcher(before);
    if (!named.find() || STRUCTURAL.matcher(named.group(1)).matches()) {
      return false;
    }
    boolean inTag = OPEN_TAG.matcher(before).find();
    // A field's name is structure, while a name in JSON is data.
    if (named.group(1).equals("name") && named.group().startsWith("name=")) {
      return false;
    }
    if (named.group(2) != null) {
      return after.startsWith(named.group(2));
    }
    // Elsewhere, a word without quotes is a script's variable.
    boolean parameter =
        named.start() == 0
            || "?&#".indexOf(before.charAt(named.start() - 1)) >= 0
            || named.group(1).startsWith("data-");
    return (parameter || (inTag && before.charAt(named.start() - 1) == ' '))
        && BARE_END.matcher(after).lookingAt();
  }
}
