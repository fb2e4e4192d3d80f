package org.curbcut.report;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.curbcut.core.run.Condition;
import org.jspecify.annotations.Nullable;

/** Makes {@code results.csv}. */
final class ResultsCsv {
  private record Column(String name, Function<Answer, @Nullable Object> value) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("page", a -> a.question().page().name()),
          new Column("criterion", a -> a.row().criterion()),
          new Column("result", a -> a.verdict().result()),
          new Column("method", a -> a.question().condition().method()),
          new Column("model", a -> model(a.question().condition())),
          new Column("repeat", a -> a.question().condition().repeat()),
          new Column("cost_usd", a -> a.row().spend().usd()),
          new Column("summary", a -> a.verdict().summary()),
          new Column("evidence_gap", a -> a.verdict().evidenceGap()),
          new Column("condition", a -> a.row().condition()),
          new Column("failure", a -> a.verdict().failure()),
          new Column("applicable", a -> a.verdict().applicable()),
          new Column("findings", a -> a.verdict().findings().size()),
          new Column("model_calls", a -> a.row().spend().calls()),
          new Column("unsettled_calls", a -> a.row().spend().unsettled()),
          new Column("input_tokens", a -> a.row().spend().usage().input()),
          new Column("cache_read_tokens", a -> a.row().spend().usage().cacheRead()),
          new Column("cache_write_tokens", a -> a.row().spend().usage().cacheWrite()),
          new Column("output_tokens", a -> a.row().spend().usage().output()),
          new Column("reasoning_tokens", a -> a.row().spend().usage().reasoning()),
          new Column("seconds", a -> Words.seconds(a.row().startedAt(), a.row().finishedAt())),
          new Column("trace", a -> a.question().traceFile()));

  /**
   * Where a spreadsheet could start a formula: at the start of a cell, or after a character at
   * which it splits cells when its locale does not use commas.
   */
  private static final Pattern FORMULA =
      Pattern.compile("^(?=[\\p{Z}\\p{C}\"]*+[=+@＝＋－＠-])|(?<=[;\\t\\r\\n])(?=\"*+[=+@-])");

  private ResultsCsv() {}

  static String of(List<Answer> answers) throws IOException {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter csv =
        new CSVPrinter(text, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get())) {
      csv.printRecord(COLUMNS.stream().map(Column::name).toList());
      for (Answer answer : answers) {
        csv.printRecord(
            COLUMNS.stream().map(column -> cell(column.value().apply(answer))).toList());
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

  private static String model(Condition condition) {
    return condition.model() == null ? "" : condition.model().id();
  }
}
