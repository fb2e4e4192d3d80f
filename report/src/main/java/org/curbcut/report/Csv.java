package org.curbcut.report;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which no cell can become a formula. */
final class Csv {
  record Column<T>(String name, Function<T, @Nullable Object> value) {}

  /**
   * Where a spreadsheet could start a formula: at the start of a cell, or after a character at
   * which it splits cells when its locale does not use commas.
   */
  private static final Pattern FORMULA =
      Pattern.compile("^(?=[\\p{Z}\\p{C}\"]*+[=+@＝＋－＠-])|(?<=[;\\t\\r\\n])(?=\"*+[=+@-])");

  private Csv() {}

  static <T> String of(List<Column<T>> columns, List<T> rows) throws IOException {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter csv =
        new CSVPrinter(text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
      csv.printRecord(columns.stream().map(Column::name).toList());
      for (T row : rows) {
        csv.printRecord(columns.stream().map(column -> cell(column.value().apply(row))).toList());
      }
    }
    return text.toString();
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value == null
        ? ""
        : FORMULA.matcher(value.toString().replace('\0', ' ')).replaceAll("'");
  }
}
