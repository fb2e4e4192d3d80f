package org.curbcut.server.bundle;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.SharedAnswer;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.judge.verdict.Judgement;
import org.curbcut.judge.verdict.RowQuestions;
import org.curbcut.judge.verdict.VerdictRefusal;

/**
 * Carries an outside judge's answers to the other pages of a site that have the same questions. It
 * works from the stored rows alone, so verdicts may come in any order, and may be corrected.
 */
final class RepeatedQuestions {
  private final JudgedRun judged;
  private final String judge;

  /**
   * A row of a group.
   *
   * @param own its newest revision that this class did not add
   */
  private record Member(Row newest, Row own, List<Trace.Step> steps, RowQuestions questions) {}

  RepeatedQuestions(JudgedRun judged, String judge) {
    this.judged = judged;
    this.judge = judge;
  }

  /** Brings the groups of these rows up to date, and counts the rows that changed. */
  int spreadFrom(Collection<Row> answered) {
    Set<String> done = new HashSet<>();
    int changed = 0;
    for (Row row : answered) {
      Optional<String> group = judged.groupOf(row);
      if (group.isPresent() && done.add(group.get())) {
        changed +=
            spread(
                judged.rowsOfSite(row).stream()
                    .flatMap(id -> member(group.get(), id).stream())
                    .toList());
      }
    }
    return changed;
  }

  /** Empty for a row that the run itself has settled. */
  private Optional<Member> member(String group, String id) {
    List<Row> history = judged.run().history(id);
    return history.stream()
        .filter(old -> old.judge() == null || !old.caveats().contains(Caveat.REUSED_ANSWER))
        .reduce((earlier, later) -> later)
        .filter(own -> own.judge() != null || own.verdict().result() == Result.UNDETERMINED)
        .map(
            own -> {
              List<Trace.Step> steps = judged.run().trace(own).steps();
              return new Member(
                  history.get(history.size() - 1), own, steps, new RowQuestions(group, steps));
            });
  }

  private int spread(List<Member> members) {
    Map<String, SharedAnswer> answers = new HashMap<>();
    for (Member member : members) {
      if (member.own().judge() != null) {
        // Where verdicts disagree, the one with a grounded finding stands.
        member
            .questions()
            .answersIn(member.own().id(), member.own().verdict())
            .forEach(
                (key, answer) ->
                    answers.merge(key, answer, (a, b) -> a.verdict().findings().isEmpty() ? b : a));
      }
    }
    int changed = 0;
    for (Member member : members) {
      changed += update(member, answers) ? 1 : 0;
    }
    return changed;
  }

  private boolean update(Member member, Map<String, SharedAnswer> answers) {
    Row own = member.own();
    RowQuestions.Reuse reuse = member.questions().with(answers);
    int step = member.steps().size() + 1;
    Verdict verdict =
        reuse.added(
            own.judge() == null ? reuse.withoutAsking().orElse(own.verdict()) : own.verdict(),
            step);
    Verdict standing = member.newest().verdict();
    if (verdict.result() == standing.result() && verdict.findings().equals(standing.findings())) {
      return false;
    }
    Instant now = Instant.now();
    List<Trace.Step> steps = new ArrayList<>(member.steps());
    steps.add(reuse.step(step, now));
    boolean grounded = !own.caveats().contains(Caveat.UNGROUNDED);
    try {
      judged.record(
          new Judgement(
              own.id(), member.newest().revision(), judge, verdict, grounded, steps, now, now));
      return true;
    } catch (VerdictRefusal answeredMeanwhile) {
      return false;
    }
  }
}
