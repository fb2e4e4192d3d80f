package org.curbcut.repair.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An element of the source, by offsets.
 *
 * @param tail where another attribute can go
 * @param inside where its content starts
 * @param end where its content ends
 */
record Tag(String name, int start, int line, int tail, int inside, int end, List<Span> attributes) {
  private static final Pattern NAME = Pattern.compile("<[^\\s/>]++");
  private static final Pattern ATTRIBUTE =
      Pattern.compile(
          "([\\s/]*+)([^\\s/>][^\\s/>=]*+)(?:\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^\\s>]*+)))?");

  /**
   * An attribute as it is written.
   *
   * @param gap where the space before it starts
   * @param raw its value, with character references unread
   */
  record Span(String name, int gap, int from, int to, String raw) {
    /** Keeps the name as it is spelled. {@code value} must hold no double quote. */
    Splice set(String value) {
      return new Splice(from + name.length(), to, "=\"" + value + "\"");
    }

    /** Where the next attribute follows with no space, one is left. */
    Splice remove(String source) {
      return new Splice(
          gap,
          to,
          Character.isWhitespace(source.charAt(to)) || source.charAt(to) == '>' ? "" : " ");
    }

    /** The value, fit to stand between double quotes. */
    String quotable() {
      return raw.replace("\"", "&quot;");
    }
  }

  /** Empty if the parser made the element up. */
  static Optional<Tag> of(org.jsoup.nodes.Element element, String source) {
    org.jsoup.nodes.Range range = element.sourceRange();
    if (!range.isTracked() || range.isImplicit()) {
      return Optional.empty();
    }
    Matcher name = NAME.matcher(source).region(range.startPos(), range.endPos());
    if (!name.lookingAt() || !name.group().substring(1).equalsIgnoreCase(element.tagName())) {
      return Optional.empty();
    }
    List<Span> attributes = new ArrayList<>();
    int tail = name.end();
    Matcher next = ATTRIBUTE.matcher(source);
    while (next.region(tail, range.endPos()).lookingAt()) {
      String raw =
          Stream.of(next.group(3), next.group(4), next.group(5))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("");
      attributes.add(
          new Span(
              next.group(2).toLowerCase(Locale.ROOT),
              next.start(),
              next.start(2),
              next.end(),
              raw));
      tail = next.end();
    }
    // After "name=" with no value, whatever is added would become that value.
    if (!attributes.isEmpty()
        && source.substring(range.startPos(), tail).stripTrailing().endsWith("=")
        && attributes.get(attributes.size() - 1).raw.isEmpty()) {
      tail = attributes.get(attributes.size() - 1).gap;
    }
    // For an element that holds only text, jsoup's end range starts at the start tag.
    org.jsoup.nodes.Range closing = element.endSourceRange();
    int end =
        Math.max(
            range.endPos(),
            closing.startPos() < range.endPos() && closing.endPos() > range.endPos()
                ? source.lastIndexOf("</", closing.endPos() - 1)
                : closing.startPos());
    return Optional.of(
        new Tag(
            element.normalName(),
            range.startPos(),
            range.start().lineNumber(),
            tail,
            range.endPos(),
            end,
            attributes));
  }

  /** Of two with one name, browsers use the first. */
  Optional<Span> attribute(String named) {
    return attributes.stream().filter(span -> span.name.equals(named)).findFirst();
  }
}
