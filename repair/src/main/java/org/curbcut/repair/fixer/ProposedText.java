package org.curbcut.repair.fixer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.run.Fixing;

/** Text for a name, and how far it can be trusted. */
record ProposedText(String text, double confidence, String reason) {
  /** Words in a file's name that tell of its place or its making, and not of what it shows. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "top|bottom|left|right|middle|nav|menu|header|headline|footer|banner|hero|teaser|bg|background|border|btn|button|icon|img|image|pic|picture|photo|thumb|thumbnail"
              + "|small|large|sm|lg|final|copy|new|old|untitled|screenshot|screen|shot|dsc|file|upload|default|index|page|main|slide|spacer|blank|unsplash|pexels|stock|chart|graph|diagram|figure");

  private static final Pattern VAGUE =
      Pattern.compile(
          "(?i)\\P{L}*((click|read|learn|see|view|show|buy|shop|order|find out)("
              + " (here|more|details|all|now|item|product))?|here|more|details|link|this|go|open|add"
              + " to \\w+)?\\P{L}*");

  /** What a file's name says. It is meaningful only as several words, all about the content. */
  static Optional<ProposedText> ofFile(String name) {
    List<String> all = words(name.replaceFirst("\\.\\w{2,5}$", ""));
    List<String> telling = all.stream().filter(ProposedText::tells).toList();
    if (telling.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        telling.size() > 1 && telling.size() == all.size()
            ? new ProposedText(
                phrase(telling),
                Fixing.SURE,
                "The file's name describes it. Compare it with the picture.")
            : new ProposedText(phrase(telling), Proposal.GUESS, "A guess from the file's name."));
  }

  /** A name for a link from where it leads, as {@code destination} in the script reports that. */
  static Optional<ProposedText> ofDestination(JsonNode link) {
    List<String> others =
        link.path("others")
            .valueStream()
            .map(JsonNode::asText)
            .filter(text -> !VAGUE.matcher(text).matches())
            .toList();
    if (others.size() == 1) {
      return Optional.of(
          new ProposedText(
              others.get(0), 0.8, "It is the text of another link to the same address."));
    }
    if (!link.path("party").asText().isEmpty()) {
      return Optional.of(
          new ProposedText(link.path("party").asText(), 0.6, "It is where the link leads."));
    }
    List<String> words = words(link.path("page").asText());
    if (words.isEmpty() || !words.stream().allMatch(ProposedText::tells)) {
      return Optional.empty();
    }
    return Optional.of(
        words(link.path("hints").asText()).containsAll(words)
            ? new ProposedText(
                phrase(words),
                0.8,
                "It is the name of the page that the link opens, and the markup around it says the"
                    + " same.")
            : new ProposedText(
                phrase(words), 0.6, "It is the name of the page that the link opens."));
  }

  static Optional<ProposedText> of(JsonNode text, double confidence, String reason) {
    return Optional.of(text.asText())
        .filter(given -> given.codePoints().anyMatch(Character::isLetterOrDigit))
        .map(given -> new ProposedText(given, confidence, reason));
  }

  private static boolean tells(String word) {
    return word.matches("\\p{L}{1,18}")
        && word.matches(".*[aeiouy\\P{ASCII}].*")
        && !INCIDENTAL.matcher(word).matches();
  }

  private static List<String> words(String name) {
    return Stream.of(
            name.replaceAll("(\\p{Ll})(\\p{Lu})", "$1 $2")
                .toLowerCase(Locale.ROOT)
                .split("[^\\p{L}\\d]+", -1))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  private static String phrase(List<String> words) {
    String text = String.join(" ", words);
    return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }
}
