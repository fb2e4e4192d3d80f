package org.curbcut.probes.rule.words;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.curbcut.core.Resources;

/** Facts about languages and their codes. */
final class Languages {
  private static final Set<String> TWO_LETTERS = Set.of(Locale.getISOLanguages());

  /** The registry leaves out the three-letter codes of languages that have a two-letter one. */
  private static final Set<String> UNREGISTERED =
      Stream.concat(
              TWO_LETTERS.stream().map(code -> Locale.forLanguageTag(code).getISO3Language()),
              words(
                  "alb arm baq bur chi cze dut fre geo ger gre ice mac mao may per rum slo tib wel")
                  .stream())
          .collect(toUnmodifiableSet());

  /** Languages that spelling cannot tell apart reliably. */
  private static final List<Set<String>> KIN =
      Stream.of(
              "no nb nn da sv",
              "id ms",
              "hr bs sr sl",
              "cs sk",
              "nl af",
              "es gl ca ast an",
              "pt gl",
              "ca oc",
              "fi et",
              "ru be",
              "bg mk sr",
              "tl fil")
          .map(Languages::words)
          .toList();

  /** What text is compared with, for each script that many languages share. */
  private static final Map<UnicodeScript, List<String>> RIVALS =
      Map.of(
          UnicodeScript.LATIN,
          List.of("en fr de es it pt nl sv da pl cs fi tr ro hu id vi hr cy tl".split(" ", -1)),
          UnicodeScript.CYRILLIC,
          List.of("ru", "uk", "bg"),
          UnicodeScript.ARABIC,
          List.of("ar", "fa", "ur"));

  private static final Map<String, Set<String>> COMMON_WORDS =
      Resources.text(Languages.class, "common-words.txt")
          .lines()
          .collect(toUnmodifiableMap(l -> l.substring(0, 2), l -> words(l.substring(3))));

  private Languages() {}

  /** The tag's first part, under the code that the profiles use. */
  static String primary(String tag) {
    String code = tag.strip().split("-", -1)[0].toLowerCase(Locale.ROOT);
    return switch (code) {
      case "nb", "nn" -> "no";
      case "fil" -> "tl";
      default -> code;
    };
  }

  static boolean isValid(String tag) {
    String code = primary(tag);
    return TWO_LETTERS.contains(code) || (code.matches("[a-z]{3}") && !UNREGISTERED.contains(code));
  }

  static String name(String code) {
    return Locale.forLanguageTag(code).getDisplayLanguage(Locale.ENGLISH);
  }

  static boolean areKin(String one, String other) {
    return one.equals(other)
        || KIN.stream().anyMatch(kin -> kin.contains(one) && kin.contains(other));
  }

  /** The languages that text in a script may be in, with the close relatives of the one claimed. */
  static List<String> rivalsOf(String claimed, UnicodeScript script) {
    Stream<String> kin = KIN.stream().filter(set -> set.contains(claimed)).flatMap(Set::stream);
    return Stream.concat(writtenIn(script).stream(), kin.sorted())
        .filter(rival -> !rival.equals(claimed) && Spelling.knows(rival))
        .distinct()
        .toList();
  }

  static List<String> writtenIn(UnicodeScript script) {
    return RIVALS.getOrDefault(script, List.of());
  }

  /** Articles, pronouns and the like; empty for a language that has no list. */
  static Set<String> commonWords(String language) {
    return COMMON_WORDS.getOrDefault(language, Set.of());
  }

  /** The scripts that a language is written in, given the ISO 15924 code of its usual one. */
  static Set<UnicodeScript> scripts(String language, String usual) {
    if (Set.of("sr", "bs", "uz", "kk", "az").contains(language)) {
      return Set.of(UnicodeScript.LATIN, UnicodeScript.CYRILLIC);
    }
    return switch (usual) {
      case "Hans", "Hant" -> Set.of(UnicodeScript.HAN);
      case "Jpan" -> Set.of(UnicodeScript.HAN, UnicodeScript.HIRAGANA);
      case "Kore" -> Set.of(UnicodeScript.HAN, UnicodeScript.HANGUL);
      default -> script(usual);
    };
  }

  private static Set<UnicodeScript> script(String code) {
    try {
      return Set.of(UnicodeScript.forName(code));
    } catch (IllegalArgumentException unknown) {
      return Set.of(UnicodeScript.values());
    }
  }

  private static Set<String> words(String spaced) {
    return Set.copyOf(List.of(spaced.split(" ", -1)));
  }
}
