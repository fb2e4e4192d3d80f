package org.curbcut.core.label;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.curbcut.core.InputException;
import org.curbcut.core.TextFiles;
import org.curbcut.core.criteria.Catalog;

/**
 * Reads a label file: CSV, JSON or JSON Lines with {@code page}, {@code criterion}, {@code label}.
 */
public final class LabelFile {
  private static final List<String> REQUIRED = List.of("page", "criterion", "label");

  private LabelFile() {}

  /**
   * The file's rows, in order.
   *
   * @throws InputException naming the line of the first row that cannot be read
   */
  public static List<Label> read(Path file) {
    List<Label> labels = new ArrayList<>();
    for (Tables.Line line : Tables.read("the label file", file, REQUIRED)) {
      try {
        labels.add(label(line));
      } catch (InputException e) {
        throw Tables.at(file, line.number(), String.valueOf(e.getMessage()));
      }
    }
    return labels;
  }

  /** Whether JSON has the keys of labels or results, which no page may be served. */
  public static boolean resembles(byte[] json) {
    String text = new String(json, TextFiles.isUtf16(json) ? StandardCharsets.UTF_16 : UTF_8);
    String lower = text.toLowerCase(Locale.ROOT);
    return lower.contains("\"page\"") && lower.contains("\"criterion\"");
  }

  private static Label label(Tables.Line line) {
    Map<String, String> others = new LinkedHashMap<>(line.cells());
    String page = take(others, "page");
    String criterion = Catalog.get(take(others, "criterion")).id();
    return new Label(line.number(), page, criterion, violated(take(others, "label")), others);
  }

  private static String take(Map<String, String> cells, String column) {
    String value = cells.remove(column);
    if (value == null || value.isEmpty()) {
      throw new InputException("The row has no " + column + ".");
    }
    return value;
  }

  private static boolean violated(String label) {
    return switch (label.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "1", "fail" -> true;
      case "false", "no", "0", "pass" -> false;
      default ->
          throw new InputException(
              "The label '" + label + "' is neither true (violated) nor false.");
    };
  }
}
