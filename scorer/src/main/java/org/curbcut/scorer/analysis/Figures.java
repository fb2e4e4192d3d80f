package org.curbcut.scorer.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.curbcut.core.score.Analysis;
import org.curbcut.core.score.Counts;
import org.curbcut.core.score.Standing;
import org.curbcut.core.score.Subset;

/** The figures of a sheet that have intervals: those of each condition, and of each pair. */
final class Figures {
  final List<Subset> criteria;
  private final Sheet sheet;
  private final Bootstrap bootstrap;
  private final List<Bootstrap.Draws> onAllRows;

  Figures(Sheet sheet, Bootstrap bootstrap) {
    this.sheet = sheet;
    this.bootstrap = bootstrap;
    criteria = Groups.criteria(sheet);
    onAllRows = draw(sheet.entrants(), row -> true);
  }

  List<Standing> standings(LabelSet labels) {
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
              Bootstrap.intervals(onAllRows.get(c)),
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

  List<Analysis.Pair> pairs() {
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
}
