package org.curbcut.core.label;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.TextFiles;

/** Reads CSV, JSON and JSON Lines into rows of named cells that know their line. */
public final class Tables {
  /** Cells by lower-case column name. */
  public record Line(long number, Map<String, String> cells) {}

  private static final int LINES_BEFORE_HEADER = 20;

  private Tables() {}

  /**
   * The rows of a file in any of the three forms. There is at least one.
   *
   * @param what the kind of file, for error messages
   * @param required the columns by which a CSV file's header is known
   */
  public static List<Line> read(String what, Path file, List<String> required) {
    if (file.toString().matches("(?i).*\\.(xlsx?|ods)")) {
      throw new InputException(
          "Cannot read " + what + " " + file + ": save the workbook as CSV first.");
    }
    String text = TextFiles.read(what, file);
    String start = text.stripLeading();
    List<Line> lines =
        start.startsWith("[") || start.startsWith("{")
            ? json(text, file)
            : csv(text, required, file);
    if (lines.isEmpty()) {
      throw new InputException("T" + what.substring(1) + " " + file + " has no rows.");
    }
    return lines;
  }

  /** Reads delimited text whose header holds the {@code required} columns. */
  static List<Line> csv(String text, List<String> required, Path file) {
    List<String> top = text.lines().limit(LINES_BEFORE_HEADER).toList();
    for (int skipped = 0; skipped < top.size(); skipped++) {
      for (String delimiter : List.of(",", ";", "\t")) {
        List<String> names =
            Stream.of(top.get(skipped).replace("\"", "").split(delimiter))
                .map(Tables::name)
                .toList();
        if (names.containsAll(required)) {
          String body = text.lines().skip(skipped).collect(Collectors.joining("\n"));
          return delimited(body, delimiter, skipped, file);
        }
      }
    }
    throw at(file, 1, "No header names the columns " + String.join(", ", required) + ".");
  }

  private static List<Line> delimited(String text, String delimiter, int skipped, Path file) {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(!delimiter.equals("\t"))
            .get();
    List<Line> lines = new ArrayList<>();
    long number = skipped + 1L;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      List<String> header = List.of();
      for (CSVRecord record : parser) {
        if (header.isEmpty()) {
          header = header(record, file, number);
        } else if (!record.stream().allMatch(cell -> trim(cell).isEmpty())) {
          lines.add(line(header, record, file, number));
        }
        number = skipped + parser.getCurrentLineNumber() + 1;
      }
      return lines;
    } catch (IOException | UncheckedIOException e) {
      throw at(file, number, "A quoted cell is not closed properly.");
    }
  }

  private static List<String> header(CSVRecord record, Path file, long number) {
    List<String> names = record.stream().map(Tables::name).toList();
    for (String name : names) {
      if (!name.isEmpty() && names.indexOf(name) != names.lastIndexOf(name)) {
        throw at(file, number, "Two columns are named '" + name + "'.");
      }
    }
    return names;
  }

  private static Line line(List<String> header, CSVRecord record, Path file, long number) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (int i = 0; i < record.size(); i++) {
      String cell = trim(record.get(i));
      if (i >= header.size() && !cell.isEmpty()) {
        throw at(file, number, "The row has more cells than the header's " + header.size() + ".");
      }
      if (i < header.size() && !header.get(i).isEmpty()) {
        cells.put(header.get(i), cell);
      }
    }
    return new Line(number, cells);
  }

  /** Reads an array of objects, or objects one after another. */
  static List<Line> json(String text, Path file) {
    List<Line> lines = new ArrayList<>();
    var reader = Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    try (JsonParser parser = Json.MAPPER.createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        long number = parser.currentTokenLocation().getLineNr();
        if (token == JsonToken.START_OBJECT) {
          JsonNode object = reader.readTree(parser);
          Map<String, String> cells = new LinkedHashMap<>();
          object.forEachEntry(
              (key, value) ->
                  cells.put(
                      name(key), value.isValueNode() ? trim(value.asText("")) : value.toString()));
          lines.add(new Line(number, cells));
        } else if (token.isScalarValue()) {
          throw at(file, number, "Expected an object for each row.");
        }
      }
      return lines;
    } catch (JsonProcessingException e) {
      throw at(file, Json.line(e), "Not valid JSON: " + Json.problem(e) + ".");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static InputException at(Path file, long line, String problem) {
    return new InputException(file + ", line " + line + ": " + problem);
  }

  private static String name(String column) {
    return trim(column).toLowerCase(Locale.ROOT);
  }

  private static String trim(String cell) {
    return cell.replaceAll("^[\\s\\h]+|[\\s\\h]+$", "");
  }
}
