package org.curbcut.scorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.label.Labels;
import org.curbcut.core.message.Event;
import org.curbcut.core.row.Result;
import org.curbcut.core.score.Score;
import org.jspecify.annotations.Nullable;

/** Compares answers with labels. */
final class Scoring {
  record Key(String page, String criterion, String condition) {}

  private final List<Labels.Entry> labels;
  private final Map<Key, Event.Answered> answers;

  Scoring(Labels labels, Map<Key, Event.Answered> answers) {
    this.labels = labels.entries();
    this.answers = answers;
  }

  Score score(List<String> conditions, Map<String, Spend> spend) {
    List<Score.Pair> pairs = new ArrayList<>();
    for (int a = 0; a < conditions.size(); a++) {
      for (int b = a + 1; b < conditions.size(); b++) {
        pairs.add(pair(conditions.get(a), conditions.get(b)));
      }
    }
    return new Score(
        conditions.stream()
            .map(name -> condition(name, spend.getOrDefault(name, Spend.NONE)))
            .toList(),
        pairs);
  }

  private Score.ConditionScore condition(String name, Spend spend) {
    Score.Alarms alarms = count(label -> result(label, name) == Result.TRUE);
    int tp = alarms.tp();
    int fp = alarms.fp();
    int fn = rows(label -> label.violated() && result(label, name) == Result.FALSE);
    int positives = rows(Labels.Entry::violated);
    return new Score.ConditionScore(
        name,
        tp,
        fp,
        fn,
        rows(label -> !label.violated() && result(label, name) == Result.FALSE),
        rows(label -> result(label, name) == Result.UNDETERMINED),
        rows(label -> result(label, name) == Result.ERROR),
        rows(label -> result(label, name) == null),
        ratio(tp, tp + fp),
        ratio(tp, positives),
        // The harmonic mean of precision and recall, which is undefined when either of them is.
        tp + fp == 0 || positives == 0 ? null : ratio(2 * tp, tp + fp + positives),
        ratio(tp, tp + fn),
        spend.usd());
  }

  private Score.Pair pair(String a, String b) {
    Predicate<Labels.Entry> both = label -> result(label, a) != null && result(label, b) != null;
    Predicate<Labels.Entry> alarmA = label -> result(label, a) == Result.TRUE;
    Predicate<Labels.Entry> alarmB = label -> result(label, b) == Result.TRUE;
    int same = rows(both.and(label -> result(label, a) == result(label, b)));
    return new Score.Pair(
        a, b, ratio(same, rows(both)), count(alarmA.or(alarmB)), count(alarmA.and(alarmB)));
  }

  private Score.Alarms count(Predicate<Labels.Entry> alarm) {
    int right = rows(alarm.and(Labels.Entry::violated));
    return new Score.Alarms(right, rows(alarm) - right);
  }

  private int rows(Predicate<Labels.Entry> test) {
    return (int) labels.stream().filter(test).count();
  }

  private @Nullable Result result(Labels.Entry label, String condition) {
    Event.Answered answer = answers.get(new Key(label.page(), label.criterion(), condition));
    return answer == null ? null : answer.result();
  }

  private static @Nullable Double ratio(int part, int whole) {
    return whole == 0 ? null : (double) part / whole;
  }
}
