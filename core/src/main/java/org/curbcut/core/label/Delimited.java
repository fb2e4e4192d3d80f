package org.curbcut.core.label;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.curbcut.core.UserFile;

/** Reads text with commas, semicolons or tabs between its cells. */
final class Delimited {
  private Delimited() {}

  static void read(UserFile file, List<String> required, Consumer<Tables.Line> action)
      throws IOException {
    try (BufferedReader text = file.text()) {
      List<String> top = text.lines().limit(Header.WITHIN_LINES).toList();
      for (int skipped = 0; skipped < top.size(); skipped++) {
        for (String delimiter : List.of(",", ";", "\t")) {
          if (Header.has(required, List.of(top.get(skipped).replace("\"", "").split(delimiter)))) {
            rows(file, delimiter, skipped, action);
            return;
          }
        }
      }
    }
    throw Header.missing(file.path(), required);
  }

  private static void rows(
      UserFile file, String delimiter, int skipped, Consumer<Tables.Line> action)
      throws IOException {
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreEmptyLines(false)
            .setIgnoreSurroundingSpaces(!delimiter.equals("\t"))
            .get();
    long number = skipped + 1L;
    try (BufferedReader text = file.text()) {
      for (int i = 0; i < skipped; i++) {
        text.readLine();
      }
      CSVParser parser = CSVParser.parse(text, format);
      Header header = null;
      for (CSVRecord record : parser) {
        List<String> cells = Arrays.asList(record.values());
        if (header == null) {
          header = Header.of(file.path(), number, cells);
        } else {
          header.pass(number, cells, action);
        }
        number = skipped + parser.getCurrentLineNumber() + 1;
      }
    } catch (UncheckedIOException e) {
      throw Tables.at(file.path(), number, "A quoted cell is not closed properly.");
    }
  }
}
