package org.curbcut.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Manifest;
import org.curbcut.report.text.ReportText;
import org.jspecify.annotations.Nullable;

/**
 * One condition's results, pages by criteria. A table suits pages that share their criteria; one
 * page, or pages that are each asked something else, would leave it thin or empty, and get tiles.
 *
 * @param columns the table's headings; empty when the lines are groups of tiles
 * @param cut how many pages had no room; empty if all had
 */
record Matrix(String condition, String corner, List<String> columns, List<Line> lines, String cut) {
  private static final List<String> PRINCIPLES =
      List.of("Perceivable", "Operable", "Understandable", "Robust");

  /** Above this, pages go down the side and criteria along the top. */
  private static final int MOST_PAGE_COLUMNS = 12;

  record Line(String heading, List<Cell> cells) {}

  /**
   * A link to a row.
   *
   * @param status null where the page was not asked about the criterion
   */
  record Cell(String caption, @Nullable RowStatus status, String link) {}

  boolean tiled() {
    return columns.isEmpty();
  }

  /** Shows whole pages, until there are {@code mostCells} rows among them. */
  static Matrix of(
      StoredRun run, Condition condition, int mostCells, Function<AskedRow, String> link) {
    Map<String, Map<Criterion, Cell>> cells = new LinkedHashMap<>();
    List<Manifest.Page> pages = new ArrayList<>();
    int count = 0;
    for (AskedRow question : run.questions(condition)) {
      if (!cells.containsKey(question.page().id())) {
        if (count >= mostCells) {
          break;
        }
        pages.add(question.page());
      }
      cells
          .computeIfAbsent(question.page().id(), page -> new HashMap<>())
          .put(question.criterion(), new Cell("", run.status(question), link.apply(question)));
      count++;
    }
    List<Criterion> criteria =
        Catalog.auditable().stream()
            .filter(
                criterion -> cells.values().stream().anyMatch(page -> page.containsKey(criterion)))
            .toList();
    Grid grid = new Grid(pages, criteria, cells);
    int left = run.manifest().pages().size() - pages.size();
    String cut = left == 0 ? "" : ReportText.count(left, "more page");

    if (pages.size() == 1) {
      return new Matrix(condition.name(), "", List.of(), grid.byPrinciple(), cut);
    }
    if (count * 2 <= pages.size() * criteria.size()) {
      return new Matrix(condition.name(), "", List.of(), grid.byCriterion(), cut);
    }
    if (pages.size() <= MOST_PAGE_COLUMNS) {
      return new Matrix(
          condition.name(),
          "Criterion",
          pages.stream().map(Manifest.Page::name).toList(),
          grid.byCriterion(),
          cut);
    }
    return new Matrix(
        condition.name(),
        "Page",
        criteria.stream().map(Matrix::title).toList(),
        grid.byPage(),
        cut);
  }

  private static String title(Criterion criterion) {
    return criterion.id() + " " + criterion.name();
  }

  private record Grid(
      List<Manifest.Page> pages,
      List<Criterion> criteria,
      Map<String, Map<Criterion, Cell>> cells) {

    List<Line> byPrinciple() {
      Map<String, List<Cell>> groups = new LinkedHashMap<>();
      for (Criterion criterion : criteria) {
        groups
            .computeIfAbsent(
                PRINCIPLES.get(criterion.id().charAt(0) - '1'), name -> new ArrayList<>())
            .add(cell(pages.get(0), criterion, title(criterion)));
      }
      return groups.entrySet().stream()
          .map(group -> new Line(group.getKey(), group.getValue()))
          .toList();
    }

    List<Line> byCriterion() {
      return criteria.stream()
          .map(
              c ->
                  new Line(
                      title(c), pages.stream().map(page -> cell(page, c, page.name())).toList()))
          .toList();
    }

    List<Line> byPage() {
      return pages.stream()
          .map(
              page ->
                  new Line(page.name(), criteria.stream().map(c -> cell(page, c, c.id())).toList()))
          .toList();
    }

    private Cell cell(Manifest.Page page, Criterion criterion, String caption) {
      Cell cell = cells.getOrDefault(page.id(), Map.of()).get(criterion);
      return cell == null
          ? new Cell(caption, null, "")
          : new Cell(caption, cell.status(), cell.link());
    }
  }
}
