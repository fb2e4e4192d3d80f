package org.curbcut.probes.explore.keyboard;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the keys that a page's text tells its reader about. */
final class NamedKeys {
  private static final int MAX_KEYS = 12;
  private static final String MODIFIER =
      "(?:ctrl|control|strg|alt|option|shift|umschalt|maj|cmd|command|meta)";
  private static final String JOIN = "(?:\\s{0,3}[+-]\\s{0,3}|\\s(?:and\\s)?)";
  private static final String FUNCTION = "f(?:1[0-2]|[1-9])";
  private static final String WORD =
      FUNCTION + "|esc(?:ape)?|tab|enter|return|space|home|end|delete|backspace|page ?(?:up|down)";
  private static final String KEY = "(" + WORD + "|up|down|left|right|[a-z0-9\\[\\]/.,;])(?!\\w)";

  private static final Pattern CHORD =
      Pattern.compile("(?i)\\b((?:" + MODIFIER + JOIN + "){1,3})" + KEY);
  private static final Pattern SINGLE =
      Pattern.compile(
          "(?i)\\b(?:(?:press(?:ing)?|hit|type|use)\\s(?:the\\s)?(?:key\\s)?[\"'“‘]?(?!a\\s(?!to|key))"
              + "|(?=(?:"
              + FUNCTION
              + ")\\b|[a-z][ -]key\\b))("
              + WORD
              + "|[a-z0-9])(?!\\w)");

  /** A capital that stands alone within a sentence, or a letter in quotes, in any language. */
  private static final Pattern LETTER =
      Pattern.compile(
          "(?<=[\\p{L}:,] |[\\p{L}&&\\P{IsLatin}])([A-Z])(?![\\p{IsLatin}\\d'’])"
              + "|[\"'“„«‘「\\[] ?([A-Za-z]) ?[\"'”“»’」\\]]");

  private NamedKeys() {}

  /** The named keys, and then the letters that the page may mean as keys. */
  static List<String> orLetters(Driver driver) {
    String text = String.join("\n", driver.everywhere(String.class, "pageText"));
    return Stream.concat(in(text).stream(), lettersIn(text).stream()).distinct().toList();
  }

  static List<String> lettersIn(String text) {
    return LETTER
        .matcher(text)
        .results()
        .map(match -> key(match.group(match.group(1) == null ? 2 : 1)))
        .distinct()
        .limit(MAX_KEYS)
        .toList();
  }

  static List<String> of(Driver driver) {
    return in(String.join("\n", driver.everywhere(String.class, "pageText")));
  }

  /** The keys as Playwright names them, combinations first. */
  static List<String> in(String text) {
    return Stream.concat(
            CHORD.matcher(text).results().map(NamedKeys::chord),
            SINGLE.matcher(text).results().map(match -> key(match.group(1))))
        .filter(key -> !key.equals(Walk.FORWARD) && !key.equals(Walk.BACKWARD))
        .distinct()
        .limit(MAX_KEYS)
        .toList();
  }

  private static String chord(MatchResult match) {
    return Pattern.compile(MODIFIER)
            .matcher(match.group(1).toLowerCase(Locale.ROOT))
            .results()
            .map(modifier -> modifier(modifier.group()) + "+")
            .distinct()
            .collect(Collectors.joining())
        + key(match.group(2));
  }

  private static String modifier(String word) {
    return switch (word) {
      case "ctrl", "control", "strg" -> "Control";
      case "alt", "option" -> "Alt";
      case "cmd", "command", "meta" -> "Meta";
      default -> "Shift";
    };
  }

  private static String key(String written) {
    String word = written.toLowerCase(Locale.ROOT).replace(" ", "");
    String capitalised = Character.toUpperCase(word.charAt(0)) + word.substring(1);
    return switch (word) {
      case "esc" -> "Escape";
      case "return" -> "Enter";
      case "pageup" -> "PageUp";
      case "pagedown" -> "PageDown";
      case "up", "down", "left", "right" -> "Arrow" + capitalised;
      default -> word.length() == 1 ? word : capitalised;
    };
  }
}
