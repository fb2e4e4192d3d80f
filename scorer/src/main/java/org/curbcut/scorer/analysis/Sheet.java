package org.curbcut.scorer.analysis;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.curbcut.core.score.Subset;
import org.jspecify.annotations.Nullable;

/** The rows to be scored, with each condition's answers. */
final class Sheet {
  /**
   * A condition.
   *
   * @param series what its repeats have in common; empty if its file does not say
   * @param folder where its file is
   */
  record Entrant(
      String name,
      String series,
      Path folder,
      Answers answers,
      IntFunction<@Nullable Prediction> predictions) {}

  private final LabelSet labels;
  private final int[] kept;
  private final List<PredictionFiles.Read> conditions;
  private final List<Labelled> rows;
  private final List<Entrant> entrants = new ArrayList<>();
  private final int[] pageOf;

  /** {@code kept} holds numbers of labelled rows, in order. There is at least one. */
  Sheet(LabelSet labels, int[] kept, List<PredictionFiles.Read> conditions) {
    this.labels = labels;
    this.kept = kept;
    this.conditions = conditions;
    rows = IntStream.of(kept).mapToObj(labels.rows()::get).toList();
    pageOf = new int[kept.length];
    for (int row = 1; row < kept.length; row++) {
      pageOf[row] =
          pageOf[row - 1] + (rows.get(row).page().equals(rows.get(row - 1).page()) ? 0 : 1);
    }
    List<String> names = Names.of(conditions);
    for (PredictionFiles.Read condition : conditions) {
      IntFunction<@Nullable Prediction> predictions = row -> condition.predictions[kept[row]];
      entrants.add(
          new Entrant(
              names.get(entrants.size()),
              condition.series,
              requireNonNull(condition.file.toAbsolutePath().normalize().getParent()),
              answers(predictions, row -> rows.get(row).violated()),
              predictions));
    }
  }

  /** At least one of these rows, by number. */
  Sheet only(int[] some) {
    return new Sheet(labels, IntStream.of(some).map(row -> kept[row]).toArray(), conditions);
  }

  /** Predictions against any labels. */
  Answers answers(IntFunction<@Nullable Prediction> predictions, IntPredicate violated) {
    return new Answers(
        rows.size(),
        violated,
        row -> {
          Prediction prediction = predictions.apply(row);
          return prediction == null ? null : prediction.result();
        });
  }

  List<Labelled> rows() {
    return rows;
  }

  List<Entrant> entrants() {
    return entrants;
  }

  IntStream numbers() {
    return IntStream.range(0, rows.size());
  }

  int pages() {
    return pageOf[pageOf.length - 1] + 1;
  }

  int pageOf(int row) {
    return pageOf[row];
  }

  /** Whether a row is labelled as not violated, and some condition says that it is. */
  boolean disputed(int row) {
    return !rows.get(row).violated()
        && entrants.stream().anyMatch(entrant -> entrant.answers().alarm(row));
  }

  Subset subset(String name, IntPredicate among) {
    return new Subset(
        name,
        entrants.stream()
            .map(entrant -> new Subset.Entry(entrant.name(), entrant.answers().counts(among)))
            .toList());
  }
}
