package org.curbcut.core.label;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.jspecify.annotations.Nullable;

/** Values as people and spreadsheets write them. */
public final class Cells {
  /** A day number, three numbers, or a month's name between numbers; then perhaps a time. */
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{5}(\\.0)?|\\d{1,4}[/-]\\d{1,2}[/-]\\d{1,4}|\\d\\d?\\. ?\\d\\d?\\."
              + " ?(\\d{4}|0\\d)|0\\d\\.\\d\\d\\.\\d\\d|\\d\\d?[ .-]+\\p{L}{3,}["
              + " .-]+\\d{2,4}|\\p{L}{3,}\\.? \\d\\d?, \\d{4})([ T]\\d\\d?:.*)?");

  /**
   * Where a spreadsheet could start a formula: at the start of a cell, or after a character at
   * which it splits cells when its locale does not use commas.
   */
  private static final Pattern FORMULA =
      Pattern.compile("^(?=[\\p{Z}\\p{C}\"]*+[=+@＝＋－＠-])|(?<=[;\\t\\r\\n])(?=\"*+[=+@-])");

  private static final Pattern GUARD =
      Pattern.compile("^'(?=[\\p{Z}\\p{C}\"']*+[=+@＝＋－＠-])|(?<=[;\\t\\r\\n])'(?=\"*+[=+@-])");

  private Cells() {}

  /** Puts an apostrophe before whatever could become a formula. */
  public static String guard(String text) {
    return FORMULA.matcher(text).replaceAll("'");
  }

  /** Undoes {@link #guard}. */
  public static String unguard(String cell) {
    return cell.indexOf('\'') < 0 ? cell : GUARD.matcher(cell).replaceAll("");
  }

  /** True for violated; null if it says neither. Spreadsheets translate true and false. */
  public static @Nullable Boolean violated(String cell) {
    return switch (cell.toLowerCase(Locale.ROOT)) {
      case "true",
          "yes",
          "1",
          "1.0",
          "fail",
          "failed",
          "wahr",
          "vrai",
          "verdadero",
          "verdadeiro",
          "vero",
          "waar" ->
          true;
      case "false", "no", "0", "0.0", "pass", "passed", "falsch", "faux", "falso", "onwaar" ->
          false;
      default -> null;
    };
  }

  /** As {@link #violated}, and refuses a cell that says neither. */
  public static boolean violated(Tables.Line line, String column) {
    Boolean violated = violated(line.required(column));
    if (violated == null) {
      throw new InputException(
          "The " + column + " '" + line.cell(column) + "' is neither true (violated) nor false.");
    }
    return violated;
  }

  /** Whether a spreadsheet has turned a criterion's number into a date. */
  public static boolean isDate(String criterion) {
    return Catalog.find(criterion).isEmpty() && DATE.matcher(criterion).matches();
  }

  /**
   * The row's criterion as written. A date is refused, since its day and month may have been
   * swapped.
   */
  public static String criterion(Tables.Line line) {
    String written = line.required("criterion");
    if (isDate(written)) {
      throw new InputException(
          "The criterion '"
              + written
              + "' is a date, which a spreadsheet has made of its number."
              + " Format the column as text and enter it again, or write it like 'SC 1.4.3'.");
    }
    return written;
  }

  /** One on each line, or a JSON array. */
  public static List<String> selectors(String cell) {
    if (cell.startsWith("[\"") || cell.equals("[]")) {
      try {
        return Json.MAPPER.readTree(unguard(cell)).valueStream().map(JsonNode::asText).toList();
      } catch (JsonProcessingException e) {
        throw new InputException(
            "The selectors are not a valid JSON array: " + Json.problem(e) + ".", e);
      }
    }
    return unguard(cell).lines().map(Cells::trim).filter(line -> !line.isEmpty()).toList();
  }

  static String trim(String cell) {
    int from = 0;
    int to = cell.length();
    while (from < to && isSpace(cell.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(cell.charAt(to - 1))) {
      to--;
    }
    return cell.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
