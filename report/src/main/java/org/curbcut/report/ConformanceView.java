package org.curbcut.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.curbcut.core.score.Conformance;
import org.curbcut.core.snippet.Rgaa;
import org.curbcut.report.text.ReportText;

/** One condition's table of conformance terms. */
record ConformanceView(String condition, List<Line> lines) {
  /** A sweep's other conditions are left to {@code conformance.json}. */
  private static final int MOST_TABLES = 6;

  record Line(Conformance of, RowStatus status, String pages) {
    String rgaa() {
      return String.join(", ", Rgaa.candidates(of.criterion()));
    }
  }

  static TruncatedList<ConformanceView> of(StoredRun run) {
    return TruncatedList.of(
        run.brief().conditions(),
        MOST_TABLES,
        "condition",
        condition ->
            new ConformanceView(
                condition.name(),
                run.conformance().stream()
                    .filter(line -> line.condition().equals(condition.name()))
                    .map(line -> new Line(line, status(line.conformance()), pages(line)))
                    .toList()));
  }

  private static RowStatus status(Conformance.Term term) {
    return switch (term) {
      case SUPPORTS -> RowStatus.PASSED;
      case PARTIALLY_SUPPORTS, DOES_NOT_SUPPORT -> RowStatus.VIOLATED;
      case NOT_APPLICABLE -> RowStatus.PENDING;
      case NOT_EVALUATED -> RowStatus.UNDETERMINED;
    };
  }

  private static String pages(Conformance line) {
    return Stream.of(
            ReportText.number(line.violated()) + " violated",
            ReportText.number(line.open()) + " open",
            ReportText.number(line.passed()) + " passed",
            ReportText.number(line.notApplicable()) + " not applicable")
        .filter(count -> !count.startsWith("0 "))
        .collect(joining(", "));
  }
}
