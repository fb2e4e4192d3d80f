package org.curbcut.report;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.run.Condition;
import org.curbcut.report.Csv.Column;

/** Makes {@code results.csv}. */
final class ResultsCsv {
  private static final List<Column<Answer>> COLUMNS =
      List.of(
          new Column<>("page", a -> a.question().page().name()),
          new Column<>("criterion", a -> a.row().criterion()),
          new Column<>("result", a -> a.verdict().result()),
          new Column<>("method", a -> a.question().condition().method()),
          new Column<>("model", a -> model(a.question().condition())),
          new Column<>("repeat", a -> a.question().condition().repeat()),
          new Column<>("cost_usd", a -> a.row().spend().usd()),
          new Column<>("summary", a -> a.verdict().summary()),
          new Column<>("evidence_gap", a -> a.verdict().evidenceGap()),
          new Column<>("condition", a -> a.row().condition()),
          new Column<>("failure", a -> a.verdict().failure()),
          new Column<>("applicable", a -> a.verdict().applicable()),
          new Column<>("findings", a -> a.verdict().findings().size()),
          new Column<>("model_calls", a -> a.row().spend().calls()),
          new Column<>("unsettled_calls", a -> a.row().spend().unsettled()),
          new Column<>("input_tokens", a -> a.row().spend().usage().input()),
          new Column<>("cache_read_tokens", a -> a.row().spend().usage().cacheRead()),
          new Column<>("cache_write_tokens", a -> a.row().spend().usage().cacheWrite()),
          new Column<>("output_tokens", a -> a.row().spend().usage().output()),
          new Column<>("reasoning_tokens", a -> a.row().spend().usage().reasoning()),
          new Column<>("seconds", a -> Words.seconds(a.row().startedAt(), a.row().finishedAt())),
          new Column<>("trace", a -> a.question().traceFile()),
          new Column<>(
              "caveats",
              a ->
                  a.row().caveats().stream()
                      .map(Caveat::sentence)
                      .collect(Collectors.joining(" "))));

  private ResultsCsv() {}

  static String of(List<Answer> answers) throws IOException {
    return Csv.of(COLUMNS, answers);
  }

  private static String model(Condition condition) {
    if (condition.agent() != null) {
      return condition.agent().name();
    }
    return condition.model() == null ? "" : condition.model().id();
  }
}
