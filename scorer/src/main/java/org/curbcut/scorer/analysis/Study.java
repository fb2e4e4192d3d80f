package org.curbcut.scorer.analysis;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.label.Cells;
import org.curbcut.core.score.Analysis;
import org.curbcut.core.score.Case;
import org.curbcut.core.score.Counts;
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
            new PredictionFiles(
                    labels, matching(request.conditions()), request.details(), inputWarnings::add)
                .read(request.predictions()));
    bootstrap = new Bootstrap(request.resamples(), request.seed());
  }

  private static Predicate<String> matching(List<String> patterns) {
    return patterns.stream()
        .map(
            pattern ->
                Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q")).asMatchPredicate())
        .reduce(Predicate::or)
        .orElse(name -> true);
  }

  public Analysis analysis() {
    Path rulings = request.rulings();
    Analysis.Adjudicated adjudicated =
        rulings == null ? null : new Rulings(rulings, labels).score(sheet);
    List<Analysis.Repeats> repeats = Repeatability.of(sheet, request.repeats());
    List<Subset> criteria = Groups.criteria(sheet);
    List<Bootstrap.Draws> draws = draw(sheet.entrants(), row -> true);
    List<Standing> standings = standings(criteria, draws);
    Subset common = common();
    return new Analysis(
        population(criteria.size()),
        warnings(standings, common),
        standings,
        pairs(draws),
        common,
        sheet.entrants().stream()
            .filter(entrant -> !sheet.numbers().allMatch(entrant.answers()::committed))
            .map(entrant -> sheet.subset(entrant.name(), entrant.answers()::committed))
            .toList(),
        repeats,
        criteria,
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

  private List<Standing> standings(List<Subset> criteria, List<Bootstrap.Draws> draws) {
    List<Standing.Localisation> places = new Locator(labels).score(sheet);
    List<Standing> standings = new ArrayList<>();
    for (Sheet.Entrant entrant : sheet.entrants()) {
      int c = standings.size();
      Counts counts = entrant.answers().counts();
      List<Prediction> rows =
          sheet.numbers().mapToObj(entrant.predictions()).filter(Objects::nonNull).toList();
      standings.add(
          new Standing(
              entrant.name(),
              counts,
              Efforts.cost(rows, counts.tp()),
              Bootstrap.intervals(draws.get(c)),
              Groups.macro(criteria, c),
              Efforts.effort(rows),
              places.isEmpty() ? null : places.get(c)));
    }
    return standings;
  }

  private List<Bootstrap.Draws> draw(List<Sheet.Entrant> entrants, IntPredicate among) {
    List<Bootstrap.Pages> conditions = new ArrayList<>();
    for (Sheet.Entrant entrant : entrants) {
      Bootstrap.Pages pages = new Bootstrap.Pages(sheet.pages());
      sheet
          .numbers()
          .filter(among)
          .forEach(
              row ->
                  pages.add(
                      sheet.pageOf(row),
                      sheet.rows().get(row).violated(),
                      entrant.answers().alarm(row)));
      conditions.add(pages);
    }
    return bootstrap.draw(conditions);
  }

  private List<Analysis.Pair> pairs(List<Bootstrap.Draws> onAllRows) {
    List<Analysis.Pair> pairs = new ArrayList<>();
    for (int i = 0; i < onAllRows.size(); i++) {
      for (int j = i + 1; j < onAllRows.size(); j++) {
        Sheet.Entrant a = sheet.entrants().get(i);
        Sheet.Entrant b = sheet.entrants().get(j);
        Answers.Overlap both = a.answers().overlap(b.answers());
        List<Bootstrap.Draws> draws =
            both.rows() == sheet.rows().size()
                ? List.of(onAllRows.get(i), onAllRows.get(j))
                : draw(List.of(a, b), row -> a.answers().ran(row) && b.answers().ran(row));
        pairs.add(
            new Analysis.Pair(
                a.name(),
                b.name(),
                both.rows(),
                both.positives(),
                both.agreement(),
                both.kappa(),
                both.union(),
                both.intersection(),
                Bootstrap.difference(draws.get(0), draws.get(1))));
      }
    }
    return pairs;
  }

  private @Nullable Subset common() {
    BitSet all = new BitSet();
    sheet
        .numbers()
        .filter(row -> sheet.entrants().stream().allMatch(entrant -> entrant.answers().ran(row)))
        .forEach(all::set);
    boolean same =
        sheet.entrants().stream()
            .allMatch(
                entrant ->
                    sheet.numbers().filter(entrant.answers()::ran).count() == all.cardinality());
    return same ? null : sheet.subset("common", all::get);
  }

  private Map<String, List<Subset>> byColumn(
      List<String> written, BiFunction<Sheet, String, List<Subset>> split) {
    Map<String, List<Subset>> subsets = new LinkedHashMap<>();
    written.stream()
        .map(column -> labels.column(column, ""))
        .forEach(column -> subsets.put(column, split.apply(sheet, column)));
    return subsets;
  }

  private List<String> warnings(List<Standing> standings, @Nullable Subset common) {
    List<String> warnings = new ArrayList<>(inputWarnings);
    if (common != null) {
      warnings.add(
          "The conditions cover different rows, so compare them on the %d common to all, of %d. Each pair is compared on the rows that both ran."
              .formatted(common.conditions().get(0).counts().rows(), sheet.rows().size()));
    }
    long pages =
        sheet
            .numbers()
            .filter(row -> sheet.rows().get(row).violated())
            .map(sheet::pageOf)
            .distinct()
            .count();
    if (pages < FEW_PAGES && request.resamples() > 0) {
      warnings.add(
          "Too few pages have a violation for the intervals to be trusted: %d, where %d are needed. They are likely too narrow."
              .formatted(pages, FEW_PAGES));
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
