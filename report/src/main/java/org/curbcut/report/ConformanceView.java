package org.curbcut.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.curbcut.core.score.Conformance;
import org.curbcut.core.snippet.Rgaa;

/** One condition's table of conformance terms. */
record ConformanceView(String condition, List<Line> lines) {
  /** A sweep's other conditions are left to {@code conformance.json}. */
  private static final int MOST_TABLES = 6;

  record Line(Conformance of, Status status, String pages) {
    String rgaa() {
      return String.join(", ", Rgaa.candidates(of.criterion()));
    }
  }

  static Excerpt<ConformanceView> of(StoredRun run) {
    return Excerpt.of(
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

  private static Status status(Conformance.Term term) {
    return switch (term) {
      case SUPPORTS -> Status.PASSED;
      case PARTIALLY_SUPPORTS, DOES_NOT_SUPPORT -> Status.VIOLATED;
      case NOT_APPLICABLE -> Status.PENDING;
      case NOT_EVALUATED -> Status.UNDETERMINED;
    };
  }

  private static String pages(Conformance line) {
    return Stream.of(
            Words.number(line.violated()) + " violated",
            Words.number(line.open()) + " open",
            Words.number(line.passed()) + " passed",
            Words.number(line.notApplicable()) + " not applicable")
        .filter(count -> !count.startsWith("0 "))
        .collect(joining(", "));
  }
}
