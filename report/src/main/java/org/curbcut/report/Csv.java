package org.curbcut.report;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.curbcut.core.label.Cells;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which no cell can become a formula. */
public final class Csv {
  /** A column's name, and its value in a row. */
  public record Column<T>(String name, Function<T, @Nullable Object> value) {}

  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

  private Csv() {}

  public static <T> String of(List<Column<T>> columns, List<T> rows) throws IOException {
    StringBuilder text = new StringBuilder();
    write(columns, rows, text);
    return text.toString();
  }

  public static <T> void write(List<Column<T>> columns, List<T> rows, Appendable out)
      throws IOException {
    new CSVPrinter(out, FORMAT)
        .printRecord(columns.stream().map(column -> cell(column.name())).toList());
    append(columns, rows, out);
  }

  /** As {@link #write}, without the header. */
  static <T> void append(List<Column<T>> columns, List<T> rows, Appendable out) throws IOException {
    CSVPrinter csv = new CSVPrinter(out, FORMAT);
    for (T row : rows) {
      csv.printRecord(columns.stream().map(column -> cell(column.value().apply(row))).toList());
    }
    csv.flush();
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof Double number) {
      return cell(BigDecimal.valueOf(number).stripTrailingZeros());
    }
    return value == null ? "" : Cells.guard(value.toString().replace('\0', ' '));
  }
}
