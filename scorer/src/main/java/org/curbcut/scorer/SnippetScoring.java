package org.curbcut.scorer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.snippet.SnippetScore;
import org.curbcut.core.snippet.SnippetTrial;

/** Sums up the trials of the snippet benchmark. */
public final class SnippetScoring {
  private SnippetScoring() {}

  /** A score for each model, in the order of their first trials. */
  public static List<SnippetScore> score(List<SnippetTrial> trials) {
    return trials.stream()
        .collect(
            Collectors.groupingBy(SnippetTrial::model, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(SnippetScoring::ofOne)
        .toList();
  }

  private static SnippetScore ofOne(List<SnippetTrial> trials) {
    List<SnippetTrial> controls =
        trials.stream()
            .filter(trial -> trial.snippet().defects().isEmpty() && trial.guess().answered())
            .toList();
    List<List<SnippetTrial>> repeated =
        trials.stream()
            .filter(trial -> trial.error() == null)
            .collect(Collectors.groupingBy(trial -> trial.snippet().id()))
            .values()
            .stream()
            .filter(same -> same.size() > 1)
            .toList();
    List<Double> seconds =
        trials.stream().map(SnippetTrial::seconds).filter(Objects::nonNull).sorted().toList();
    return new SnippetScore(
        trials.get(0).model(),
        trials.size(),
        (int) trials.stream().filter(trial -> trial.error() != null).count(),
        share(trials, SnippetTrial::strict),
        share(trials, SnippetTrial::lenient),
        share(trials, trial -> trial.guess().wellFormed()),
        (int) controls.stream().filter(SnippetTrial::falseAlarm).count(),
        controls.isEmpty() ? null : share(controls, SnippetTrial::falseAlarm),
        repeated.isEmpty() ? null : share(repeated, SnippetScoring::agree),
        trials.stream().map(SnippetTrial::spend).reduce(Spend.NONE, Spend::plus).usd(),
        seconds.isEmpty()
            ? null
            : (seconds.get((seconds.size() - 1) / 2) + seconds.get(seconds.size() / 2)) / 2);
  }

  private static boolean agree(List<SnippetTrial> repeats) {
    return repeats.stream().allMatch(trial -> trial.guess().answered())
        && repeats.stream().map(trial -> Set.copyOf(trial.guess().criteria())).distinct().count()
            == 1;
  }

  private static <T> double share(List<T> all, Predicate<T> test) {
    return (double) all.stream().filter(test).count() / all.size();
  }
}
