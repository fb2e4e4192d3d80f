package org.curbcut.scorer.analysis;

import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.function.IntPredicate;
import org.curbcut.core.score.Case;

/**
 * Lists rows for a person to look into. A case is made when it is read, since there may be a
 * million.
 */
record Cases(Sheet sheet) {
  List<Case> disputed() {
    return where(sheet::disputed);
  }

  List<Case> disagreements() {
    if (sheet.entrants().size() == 1) {
      Answers only = sheet.entrants().get(0).answers();
      return where(
          row -> only.committed(row) && only.alarm(row) != sheet.rows().get(row).violated());
    }
    return where(
        row ->
            sheet.entrants().stream()
                    .map(Sheet.Entrant::answers)
                    .filter(answers -> answers.ran(row))
                    .map(answers -> answers.word(row))
                    .distinct()
                    .count()
                > 1);
  }

  private List<Case> where(IntPredicate test) {
    int[] rows = sheet.numbers().filter(test).toArray();
    return new AbstractList<>() {
      @Override
      public Case get(int index) {
        Labelled label = sheet.rows().get(rows[index]);
        return new Case(
            label.page(),
            label.criterion().id(),
            label.violated(),
            sheet.entrants().stream().map(entrant -> answer(entrant, rows[index])).toList());
      }

      @Override
      public int size() {
        return rows.length;
      }
    };
  }

  /** A file from someone else must not lead a shared page to read outside that file's folder. */
  private static Case.Answer answer(Sheet.Entrant entrant, int row) {
    Prediction prediction = entrant.predictions().apply(row);
    Path trace =
        prediction == null || prediction.trace().isEmpty()
            ? null
            : PageNames.path(prediction.trace().replace('\\', '/'))
                .map(path -> entrant.folder().resolve(path).normalize())
                .filter(path -> path.startsWith(entrant.folder()))
                .orElse(null);
    return new Case.Answer(
        entrant.name(),
        entrant.answers().word(row),
        prediction == null ? "" : prediction.summary(),
        trace);
  }
}
