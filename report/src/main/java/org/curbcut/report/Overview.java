package org.curbcut.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.run.Condition;
import org.curbcut.core.score.Score;
import org.jspecify.annotations.Nullable;

/** The figures at the top of a report. */
record Overview(
    String scope,
    String started,
    List<Count> counts,
    boolean unfinished,
    String cost,
    String calls,
    String tokens,
    List<Line> byCondition,
    @Nullable ScoreView score) {

  record Count(Status status, String rows, boolean any) {}

  /** A table's line. */
  record Line(String heading, List<String> values) {}

  record ScoreView(List<Line> conditions, List<Line> pairs) {
    boolean compares() {
      return !pairs.isEmpty();
    }
  }

  static Overview of(StoredRun run) {
    Spend spend = run.spend().values().stream().reduce(Spend.NONE, Spend::plus);
    Score score = run.score();
    return new Overview(
        Words.count(run.manifest().pages().size(), "page")
            + ", "
            + Words.count(run.questions().size(), "row"),
        Words.date(run.manifest().createdAt()),
        counts(run, run.questions()),
        run.marks().size() < run.questions().size(),
        Words.cost(spend.usd()),
        Words.count(spend.calls(), "model call")
            + (spend.unsettled() == 0
                ? ""
                : ", less " + spend.unsettled() + " whose reply was lost"),
        Words.tokens(spend.usage()),
        run.brief().conditions().stream().map(condition -> line(run, condition)).toList(),
        score == null
            ? null
            : new ScoreView(
                score.conditions().stream().map(Overview::line).toList(),
                score.pairs().stream().map(Overview::line).toList()));
  }

  boolean severalConditions() {
    return byCondition.size() > 1;
  }

  private static List<Count> counts(StoredRun run, List<Question> questions) {
    List<Count> counts = new ArrayList<>();
    for (Status status : Status.values()) {
      long rows = questions.stream().filter(question -> run.status(question) == status).count();
      counts.add(new Count(status, Words.number(rows), rows > 0));
    }
    return counts;
  }

  private static Line line(StoredRun run, Condition condition) {
    Stream<String> counts = counts(run, run.questions(condition)).stream().map(Count::rows);
    String cost = Words.cost(run.spend().getOrDefault(condition.name(), Spend.NONE).usd());
    return new Line(condition.name(), Stream.concat(counts, Stream.of(cost)).toList());
  }

  private static Line line(Score.ConditionScore score) {
    return new Line(
        score.name(),
        List.of(
            Words.ratio(score.precision()),
            Words.ratio(score.recall()),
            Words.ratio(score.f1()),
            Words.ratio(score.conditionalRecall()),
            Words.number(score.tp()),
            Words.number(score.fp()),
            Words.number(score.fn()),
            Words.number(score.tn()),
            Words.number(score.undetermined()),
            Words.number(score.errors()),
            Words.number(score.missing()),
            Words.cost(score.costUsd())));
  }

  private static Line line(Score.Pair pair) {
    return new Line(
        pair.a() + " and " + pair.b(),
        List.of(
            Words.ratio(pair.agreement()),
            Words.number(pair.union().tp()),
            Words.number(pair.union().fp()),
            Words.number(pair.intersection().tp()),
            Words.number(pair.intersection().fp())));
  }
}
