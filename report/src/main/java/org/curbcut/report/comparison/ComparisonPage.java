package org.curbcut.report.comparison;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.curbcut.core.Version;
import org.curbcut.core.score.Case;
import org.curbcut.report.Templates;
import org.curbcut.report.text.ReportText;

/** Makes {@code comparison.html}: one file, with no script and no outside request. */
final class ComparisonPage {
  private static final int MOST_ROWS = 500;
  private static final int MOST_CASES = 200;
  private static final int MOST_TRACES = 1200;

  /** Shown at the top, or in another form. */
  private static final List<String> PLACED =
      List.of("leaderboard", "counts", "common", "conditions", "disagreements", "disputed");

  record TableView(
      String key,
      String title,
      String note,
      List<Cell> headings,
      List<List<Cell>> rows,
      String cut) {}

  record Cell(String text, boolean numeric, boolean first) {}

  private ComparisonPage() {}

  static String html(Comparison comparison, Path out) {
    List<Series> series = Series.of(comparison.analysis());
    Charts charts =
        new Charts(series.stream().map(s -> s.onCommonRows(comparison.analysis())).toList());
    List<Case> cases = comparison.disagreements();
    int shown = Math.min(cases.size(), Math.min(MOST_CASES, MOST_TRACES / series.size()));

    Map<String, Object> view = Templates.styled("report", "comparison/comparison");
    view.put("version", Version.CURRENT);
    view.put("labels", comparison.analysis().population().labels());
    view.put("scope", comparison.scope());
    view.put("warnings", comparison.analysis().warnings());
    view.put(
        "top",
        comparison.tables(PLACED.subList(0, 3)).stream()
            .filter(grid -> !grid.rows().isEmpty())
            .map(ComparisonPage::table)
            .toList());
    view.put("precision", charts.scored().isEmpty() ? "" : charts.precisionAgainstRecall());
    view.put("precisionTable", table(charts.precisionTable()));
    view.put("unscored", others(charts.all(), charts.scored()));
    view.put("cost", charts.priced().isEmpty() ? "" : charts.recallAgainstCost());
    view.put("costTable", table(charts.costTable()));
    view.put("unpriced", others(charts.all(), charts.priced()));
    view.put("heat", HeatMap.of(comparison.analysis().criteria(), series));
    view.put("heatTable", table(HeatMap.table(comparison.analysis().criteria(), series)));
    view.put(
        "tables",
        comparison.tables().stream()
            .filter(grid -> !grid.rows().isEmpty() && !PLACED.contains(grid.key()))
            .map(ComparisonPage::table)
            .toList());
    view.put("onCommon", !comparison.analysis().common().isEmpty());
    view.put("lone", series.size() == 1);
    view.put("caseCount", ReportText.count(cases.size(), "row"));
    // Evenly spaced, so that a long list does not show the first pages only.
    view.put(
        "cases",
        IntStream.range(0, shown)
            .mapToObj(i -> CaseView.of(cases.get((int) ((long) i * cases.size() / shown)), out))
            .toList());
    view.put("casesCut", shown < cases.size() ? String.valueOf(shown) : "");
    view.put(
        "disputed",
        comparison.disputed().isEmpty()
            ? ""
            : ReportText.count(comparison.disputed().size(), "row"));
    return Templates.named("comparison/page").execute(view);
  }

  private static String others(List<Series> all, List<Series> shown) {
    return String.join(
        ", ",
        all.stream()
            .filter(series -> !shown.contains(series))
            .map(series -> series.figures().name())
            .toList());
  }

  private static TableView table(ComparisonTable<?> grid) {
    int more = grid.rows().size() - MOST_ROWS;
    return new TableView(
        grid.key(),
        grid.title(),
        grid.note(),
        cells(grid, grid.headings()),
        grid.text(MOST_ROWS).stream().map(row -> cells(grid, row)).toList(),
        more > 0 ? ReportText.count(more, "more row") : "");
  }

  private static List<Cell> cells(ComparisonTable<?> grid, List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(i -> new Cell(texts.get(i), grid.isNumeric(i), i == 0))
        .toList();
  }
}
