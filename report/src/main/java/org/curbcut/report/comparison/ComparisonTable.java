package org.curbcut.report.comparison;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.curbcut.core.score.Estimate;
import org.curbcut.report.Csv;
import org.curbcut.report.text.ReportText;
import org.jspecify.annotations.Nullable;

/**
 * One table, in whichever format it is shown.
 *
 * @param key its name for {@code --table}, and that of its CSV file
 */
public record ComparisonTable<T>(
    String key, String title, String note, List<Column<T>> columns, List<T> rows) {
  /** How a value is shown to people. CSV has it unrounded. */
  enum Kind {
    TEXT,
    COUNT,
    AMOUNT,
    RATIO,
    ESTIMATE,
    DIFFERENCE,
    MONEY
  }

  /** {@code name} heads it in CSV. */
  record Column<T>(String name, String heading, Kind kind, Function<T, @Nullable Object> value) {}

  public List<String> headings() {
    return columns.stream().map(Column::heading).toList();
  }

  public boolean isNumeric(int column) {
    return columns.get(column).kind() != Kind.TEXT;
  }

  /** The first rows, for people, each cell on one line. */
  public List<List<String>> text(int most) {
    return rows.subList(0, Math.min(most, rows.size())).stream()
        .map(
            row ->
                columns.stream()
                    .map(column -> show(column.kind(), column.value().apply(row)))
                    .toList())
        .toList();
  }

  /** An interval takes two more columns. */
  public void csv(Appendable out) throws IOException {
    List<Csv.Column<T>> flat = new ArrayList<>();
    for (Column<T> column : columns) {
      if (column.kind() == Kind.ESTIMATE || column.kind() == Kind.DIFFERENCE) {
        flat.add(part(column, "", Estimate::value));
        flat.add(part(column, "_low", Estimate::low));
        flat.add(part(column, "_high", Estimate::high));
      } else {
        flat.add(new Csv.Column<>(column.name(), column.value()));
      }
    }
    Csv.write(flat, rows, out);
  }

  private Csv.Column<T> part(
      Column<T> column, String suffix, Function<Estimate, @Nullable Object> part) {
    return new Csv.Column<>(
        column.name() + suffix,
        row ->
            column.value().apply(row) instanceof Estimate estimate ? part.apply(estimate) : null);
  }

  static String show(Kind kind, @Nullable Object value) {
    if (value == null) {
      return kind == Kind.TEXT ? "" : "n/a";
    }
    return switch (kind) {
      case TEXT -> value.toString().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
      case COUNT -> ReportText.number(Math.round(((Number) value).doubleValue()));
      case AMOUNT -> String.format(Locale.ROOT, "%,.1f", (Double) value);
      case RATIO -> String.format(Locale.ROOT, "%.2f", (Double) value);
      case ESTIMATE -> interval((Estimate) value, "%.2f", "–");
      case DIFFERENCE -> interval((Estimate) value, "%+.2f", " to ");
      case MONEY -> ReportText.cost((BigDecimal) value);
    };
  }

  private static String interval(Estimate estimate, String number, String between) {
    if (estimate.value() == null) {
      return "n/a";
    }
    String form = estimate.low() == null ? number : number + " (" + number + between + number + ")";
    return String.format(Locale.ROOT, form, estimate.value(), estimate.low(), estimate.high());
  }
}
