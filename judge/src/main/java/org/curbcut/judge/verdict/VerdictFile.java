package org.curbcut.judge.verdict;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.BufferedReader;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.UserFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds the verdicts in what a judge wrote: arrays or single objects, bare or under {@code
 * verdicts}, among prose and code fences. Damage costs only the verdict that it is in.
 */
public final class VerdictFile {
  static final int MAX_MEGABYTES = 32;

  /** Each failed try may read to the end of the text. */
  private static final int MAX_FAILURES = 500;

  private static final Pattern START = Pattern.compile("\\{\\s*+[\"']|\\[\\s*+\\{");
  private static final Pattern WRAPPER =
      Pattern.compile("\\{[^{\\[]{0,500}?\"(verdicts|items|results)\"\\s*+:\\s*+\\[");
  private static final Pattern THOUGHTS = Pattern.compile("(?is)\\s*+<(think|thinking)>.*?</\\1>");
  private static final ObjectReader READER =
      Json.MAPPER
          .reader()
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /**
   * One verdict, not yet checked. Exactly one of {@code json} and {@code damage} is set.
   *
   * @param place the file, and the verdict's number in it
   */
  public record Entry(String place, @Nullable JsonNode json, @Nullable String damage) {
    public OutsideVerdict verdict() throws VerdictRefusal {
      if (json == null) {
        throw new VerdictRefusal(String.valueOf(damage));
      }
      return OutsideVerdict.parse(json);
    }
  }

  private final String name;
  private final String text;
  private final char[] characters;
  private final List<Entry> entries = new ArrayList<>();
  private int failures;
  private boolean afterDamage;

  private VerdictFile(String name, String text) {
    this.name = name;
    this.text = text;
    this.characters = text.toCharArray();
  }

  /**
   * The entries of a file, in order.
   *
   * @throws InputException if it cannot be read, or holds no JSON
   */
  public static List<Entry> read(Path file) {
    try (BufferedReader reader = new UserFile("the verdict file", file, MAX_MEGABYTES).text()) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return parse(file.toString(), text.toString());
    } catch (IOException e) {
      throw InputException.unreadable("the verdict file", file, e);
    }
  }

  static List<Entry> parse(String name, String text) {
    List<Entry> found = new VerdictFile(name, text).scan();
    if (found.isEmpty() && !text.matches("\\s*+(```\\w*+\\s*+)?\\[\\s*+]\\s*+(```\\s*+)?")) {
      throw new InputException(
          name
              + " holds no verdict. Expected a JSON array of objects, each with an id from the"
              + " bundle.");
    }
    return found;
  }

  private List<Entry> scan() {
    Matcher thoughts = THOUGHTS.matcher(text);
    Matcher start = START.matcher(text);
    int at = thoughts.lookingAt() ? thoughts.end() : 0;
    while (at < text.length() && start.find(at)) {
      at = readAt(start.start());
    }
    return entries;
  }

  /** Returns where to look next. */
  private int readAt(int at) {
    try (JsonParser parser =
        READER.createParser(new CharArrayReader(characters, at, characters.length - at))) {
      JsonNode value = READER.readTree(parser);
      take(
          value.has("id")
              ? value
              : Stream.of("verdicts", "items", "results")
                  .map(value::path)
                  .filter(JsonNode::isArray)
                  .findFirst()
                  .orElse(value));
      return at + (int) parser.currentTokenLocation().getCharOffset() + 1;
    } catch (IOException e) {
      if (++failures > MAX_FAILURES) {
        throw new InputException(
            "%s has over %d pieces that are not valid JSON, the last at line %d."
                .formatted(name, MAX_FAILURES, line(at)),
            e);
      }
      if (characters[at] == '{' && !WRAPPER.matcher(text).region(at, text.length()).lookingAt()) {
        afterDamage = true;
        entries.add(
            new Entry(
                place(),
                null,
                "Not valid JSON from line %d: %s.".formatted(line(at), Json.problem(e))));
      }
      return at + 1;
    }
  }

  private void take(JsonNode value) {
    for (JsonNode each : value.isArray() ? value : List.of(value)) {
      // The findings of a damaged verdict are no verdicts themselves.
      afterDamage &= each.has("selector") && !each.has("id");
      if (!afterDamage) {
        entries.add(new Entry(place(), each, null));
      }
    }
  }

  private String place() {
    return name + ", verdict " + (entries.size() + 1);
  }

  private long line(int at) {
    return 1 + text.chars().limit(at).filter(c -> c == '\n').count();
  }
}
