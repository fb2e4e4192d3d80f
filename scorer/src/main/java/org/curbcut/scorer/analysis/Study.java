package org.curbcut.scorer.analysis;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.core.label.Cells;
import org.curbcut.core.score.Analysis;
import org.curbcut.core.score.Case;
import org.curbcut.core.score.Standing;
import org.curbcut.core.score.Subset;
import org.jspecify.annotations.Nullable;

/** Labels and predictions, read and joined, and all that can be worked out from them. */
public final class Study {
  /** With fewer pages that hold a violation, the intervals cover less often than they claim. */
  private static final int FEW_PAGES = 30;

  private final Request request;
  private final LabelSet labels;
  private final Sheet sheet;
  private final Bootstrap bootstrap;
  private final List<String> inputWarnings = new ArrayList<>();

  /** Reads the files, and refuses one that cannot be read with its line. */
  public Study(Request request) {
    this.request = request;
    labels = LabelSet.read(request.labels());
    request.groupBy().forEach(column -> labels.column(column, "--group-by"));
    request.leaveOneOut().forEach(column -> labels.column(column, "--leave-one-out"));
    int[] kept = Filters.apply(labels, request.where(), request.excludePages(), inputWarnings::add);
    sheet =
        new Sheet(
            labels,
            kept,
            new PredictionFiles(labels, request.conditions(), request.details(), inputWarnings::add)
                .read(request.predictions()));
    bootstrap = new Bootstrap(request.resamples(), request.seed());
  }

  public Analysis analysis() {
    Path rulings = request.rulings();
    Analysis.Adjudicated adjudicated =
        rulings == null ? null : new Rulings(rulings, labels).score(sheet);
    List<Analysis.Repeats> repeats = Repeatability.of(sheet, request.repeats());
    Figures figures = new Figures(sheet, bootstrap);
    List<Standing> standings = figures.standings(labels);
    int[] common = common();
    return new Analysis(
        population(figures.criteria.size()),
        warnings(standings, common),
        standings,
        figures.pairs(),
        common == null ? List.of() : standingsOn(common),
        sheet.entrants().stream()
            .filter(entrant -> !sheet.numbers().allMatch(entrant.answers()::committed))
            .map(entrant -> sheet.subset(entrant.name(), entrant.answers()::committed))
            .toList(),
        repeats,
        figures.criteria,
        Groups.principles(sheet),
        byColumn(request.groupBy(), Groups::column),
        byColumn(request.leaveOneOut(), Groups::leftOut),
        adjudicated);
  }

  /** The rows on which conditions differ. A lone condition is compared with the labels instead. */
  public List<Case> disagreements() {
    return new Cases(sheet).disagreements();
  }

  /** The rows labelled as not violated on which some condition raised an alarm. */
  public List<Case> disputed() {
    return new Cases(sheet).disputed();
  }

  private Analysis.Population population(int criteria) {
    return new Analysis.Population(
        request.labels().toString(),
        Stream.concat(
                request.where().stream(),
                request.excludePages().stream().map(list -> "no page in " + list))
            .toList(),
        sheet.rows().size(),
        (int) sheet.rows().stream().filter(Labelled::violated).count(),
        (int)
            sheet.rows().stream()
                .filter(
                    row ->
                        !row.violated()
                            && Objects.equals(Cells.violated(row.value(Negatives.MARK)), true))
                .count(),
        sheet.pages(),
        criteria,
        labels.rows().size() - sheet.rows().size(),
        request.resamples(),
        request.seed());
  }

  /** The rows that all conditions ran; null if they all ran the same. */
  private int @Nullable [] common() {
    int[] all =
        sheet
            .numbers()
            .filter(
                row -> sheet.entrants().stream().allMatch(entrant -> entrant.answers().ran(row)))
            .toArray();
    boolean same =
        sheet.entrants().stream()
            .allMatch(
                entrant -> sheet.numbers().filter(entrant.answers()::ran).count() == all.length);
    return same ? null : all;
  }

  private List<Standing> standingsOn(int[] rows) {
    return rows.length == 0
        ? List.of()
        : new Figures(sheet.only(rows), bootstrap).standings(labels);
  }

  private Map<String, List<Subset>> byColumn(
      List<String> written, BiFunction<Sheet, String, List<Subset>> split) {
    Map<String, List<Subset>> subsets = new LinkedHashMap<>();
    written.stream()
        .map(column -> labels.column(column, ""))
        .forEach(column -> subsets.put(column, split.apply(sheet, column)));
    return subsets;
  }

  private List<String> warnings(List<Standing> standings, int @Nullable [] common) {
    List<String> warnings = new ArrayList<>(inputWarnings);
    if (common != null) {
      warnings.add(
          "The conditions cover different rows, so compare them on the %d common to all, of %d. Each pair is compared on the rows that both ran."
              .formatted(common.length, sheet.rows().size()));
    }
    long pages =
        (common == null ? sheet.numbers() : IntStream.of(common))
            .filter(row -> sheet.rows().get(row).violated())
            .map(sheet::pageOf)
            .distinct()
            .count();
    if (pages < FEW_PAGES && request.resamples() > 0) {
      warnings.add(
          "Too few pages%s have a violation for the intervals to be trusted: %d, where %d are needed. They are likely too narrow."
              .formatted(common == null ? "" : " common to all", pages, FEW_PAGES));
    }
    for (Standing standing : standings) {
      Double unsettled = standing.effort().unsettledCalls();
      if (unsettled != null && unsettled > 0) {
        warnings.add(
            "The cost of %s leaves out the calls whose reply was lost: %d."
                .formatted(standing.name(), Math.round(unsettled)));
      }
    }
    return warnings;
  }
}
