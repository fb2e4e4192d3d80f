package org.curbcut.probes.rule.structure;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import nu.validator.htmlparser.common.XmlViolationPolicy;
import nu.validator.htmlparser.sax.HtmlParser;
import org.curbcut.core.TextFiles;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The errors in a page's source that 4.1.1 counts, as the parser of the Nu validator finds them.
 */
final class Markup extends DefaultHandler {
  /** A start tag, the {@code index}th with its name. */
  record Tag(String name, String id, int index, int line) {}

  /** An error, with the last start tag at or before it. */
  record Fault(String check, String message, int line, Tag tag) {}

  private record Rule(String check, Pattern messages) {}

  /** Errors of doctypes, comments, character references and encodings are outside the criterion. */
  private static final List<Rule> RULES =
      List.of(
          new Rule("duplicate-attribute", Pattern.compile("^Duplicate attribute")),
          new Rule(
              "malformed-tag",
              Pattern.compile(
                  "No space between attributes|in attribute name|when expecting an attribute"
                      + " name|End tag had attributes|previous tag ending|End of file"
                      + " .*(tag|attribute)|slash was not immediately|“[\"'<]” (in|at the start of)"
                      + " an unquoted")),
          new Rule(
              "nesting",
              Pattern.compile(
                  "^Unclosed element|^Stray (start|end) tag|violates nesting|element in"
                      + " scope|already open|already an active|seen in “table”|start tag in table"
                      + " body|cannot be a child|^End tag “(br|h\\d)”|^Self-closing syntax")));

  private static final Pattern QUOTED = Pattern.compile("“([^”]+)”");

  private final List<Fault> faults = new ArrayList<>();
  private final NavigableMap<Integer, Tag> lastByLine = new TreeMap<>();
  private final Map<String, NavigableMap<Integer, Tag>> lastByName = new HashMap<>();
  private final Map<String, Integer> totals = new HashMap<>();
  private final Map<String, Tag> ids = new HashMap<>();
  private final List<SAXParseException> errors = new ArrayList<>();
  private @Nullable Locator locator;
  private int templates;

  private Markup() {}

  static Markup of(byte[] source) {
    Markup markup = new Markup();
    HtmlParser parser = new HtmlParser(XmlViolationPolicy.ALLOW);
    parser.setScriptingEnabled(true);
    parser.setContentHandler(markup);
    parser.setErrorHandler(markup);
    try {
      // Tags are ASCII in every encoding but UTF-16, which has a byte order mark.
      parser.parse(new InputSource(new StringReader(TextFiles.decode(source))));
    } catch (IOException | SAXException e) {
      throw new IllegalStateException("The HTML parser recovers from every error.", e);
    }
    markup.errors.forEach(markup::classify);
    return markup;
  }

  /**
   * The first fault of each check at each tag and line, since one slip often causes many errors.
   */
  List<Fault> faults() {
    Set<List<Object>> seen = new HashSet<>();
    return faults.stream()
        .filter(fault -> seen.add(List.of(fault.check(), fault.tag(), fault.line())))
        .toList();
  }

  int total(String name) {
    return totals.getOrDefault(name, 0);
  }

  @Override
  public void setDocumentLocator(Locator given) {
    locator = given;
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes) {
    // A template is a tree of its own, with its own ids.
    if (templates == 0) {
      String id = attributes.getValue("id");
      int line = locator == null ? 0 : locator.getLineNumber();
      Tag tag = new Tag(name, id == null ? "" : id, totals.merge(name, 1, Integer::sum) - 1, line);
      lastByLine.put(line, tag);
      lastByName.computeIfAbsent(name, unused -> new TreeMap<>()).put(line, tag);
      Tag first = tag.id().isEmpty() ? null : ids.putIfAbsent(tag.id(), tag);
      if (first != null) {
        String message = "The id “%s” is already used on line %d.".formatted(id, first.line());
        faults.add(new Fault("duplicate-id", message, line, tag));
      }
    }
    templates += name.equals("template") ? 1 : 0;
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    templates -= name.equals("template") ? 1 : 0;
  }

  @Override
  public void error(SAXParseException error) {
    errors.add(error);
  }

  private void classify(SAXParseException error) {
    String message = String.valueOf(error.getMessage());
    int line = error.getLineNumber();
    RULES.stream()
        .filter(rule -> rule.messages().matcher(message).find())
        .findFirst()
        .ifPresent(rule -> faults.add(new Fault(rule.check(), message, line, near(line, message))));
  }

  /** The last tag up to a line, preferring one that the message names. */
  private Tag near(int line, String message) {
    return QUOTED
        .matcher(message)
        .results()
        .flatMap(name -> Stream.ofNullable(lastByName.get(name.group(1))))
        .flatMap(tags -> Stream.ofNullable(tags.floorEntry(line)))
        .max(Map.Entry.comparingByKey())
        .or(() -> Optional.ofNullable(lastByLine.floorEntry(line)))
        .orElseGet(lastByLine::firstEntry)
        .getValue();
  }
}
