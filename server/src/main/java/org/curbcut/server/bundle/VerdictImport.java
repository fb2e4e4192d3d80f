package org.curbcut.server.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.InspectionException;
import org.curbcut.core.InputException;
import org.curbcut.core.Texts;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.judge.method.ToolResult;
import org.curbcut.judge.method.ToolSession;
import org.curbcut.judge.verdict.OutsideVerdict;
import org.curbcut.judge.verdict.SubmittedVerdict;
import org.curbcut.judge.verdict.VerdictFile;
import org.curbcut.judge.verdict.VerdictRefusal;
import org.jspecify.annotations.Nullable;

/** Takes an outside judge's verdicts into a run, each on its own. */
public final class VerdictImport {
  /** A verdict that was not applied as it stood, and why. */
  public record Remark(String place, @Nullable String id, String reason) {}

  /**
   * What became of the verdicts.
   *
   * @param unchanged those that were in the run already
   * @param reused the rows of other pages that changed, since they have the same questions
   * @param trimmed the applied ones that lost findings
   * @param outranked those that a measurement outranks
   */
  public record Outcome(
      String judge,
      int applied,
      int unchanged,
      int reused,
      List<Remark> trimmed,
      List<Remark> outranked,
      List<Remark> refused) {}

  private final JudgedRun judged;
  private final String judge;
  private final boolean storing;
  private final Map<String, OutsideVerdict> seen = new HashMap<>();
  private final List<Remark> trimmed = new ArrayList<>();
  private final List<Remark> outranked = new ArrayList<>();
  private final List<Remark> refused = new ArrayList<>();
  private final List<Row> taken = new ArrayList<>();
  private int applied;
  private int unchanged;

  private VerdictImport(JudgedRun judged, String judge, boolean storing) {
    this.storing = storing;
    this.judged = judged;
    this.judge = judge;
  }

  /** Without {@code storing}, it only says what would become of them. */
  public static Outcome of(
      JudgedRun judged, String judge, List<VerdictFile.Entry> entries, boolean storing) {
    judged.checkAtRest();
    VerdictImport work = new VerdictImport(judged, judge, storing);
    for (VerdictFile.Entry entry : entries) {
      try {
        work.take(entry);
      } catch (VerdictRefusal | InspectionException | InputException e) {
        work.refused.add(remark(entry, String.valueOf(e.getMessage())));
      }
    }
    int reused = storing ? new RepeatedQuestions(judged, judge).spreadFrom(work.taken) : 0;
    return new Outcome(
        judge, work.applied, work.unchanged, reused, work.trimmed, work.outranked, work.refused);
  }

  private void take(VerdictFile.Entry entry) throws VerdictRefusal {
    OutsideVerdict given = entry.verdict();
    Row row = judged.find(given.id());
    OutsideVerdict first = seen.get(row.id());
    if (first != null && !first.arguments().equals(given.arguments())) {
      throw new VerdictRefusal("Another verdict on this row comes before it, and stands.");
    }
    if (first != null
        || judged.run().history(row.id()).stream().anyMatch(old -> holds(old, given))) {
      unchanged++;
    } else {
      apply(entry, row, given);
    }
    seen.put(row.id(), given);
    taken.add(row);
  }

  private boolean holds(Row row, OutsideVerdict given) {
    if (!judge.equals(row.judge())) {
      return false;
    }
    List<Trace.Step> steps = judged.run().trace(row).steps();
    return steps.get(steps.size() - 1).arguments().equals(given.arguments());
  }

  private void apply(VerdictFile.Entry entry, Row row, OutsideVerdict given) throws VerdictRefusal {
    try (ToolSession session = judged.open(row, given.grounded())) {
      Optional<String> stays = JudgedRun.outranks(session, given.result());
      if (stays.isPresent()) {
        outranked.add(remark(entry, stays.get()));
        return;
      }
      var unused = session.readAll();
      ToolResult answer = session.call(SubmittedVerdict.TOOL, given.arguments());
      Verdict verdict = answer.verdict();
      if (verdict == null) {
        throw new VerdictRefusal(session.refusal().orElseThrow());
      }
      if (storing) {
        judged.record(session, judge, verdict);
      }
      applied++;
      if (verdict.result() == Result.TRUE
          && verdict.findings().size() < given.arguments().path("findings").size()) {
        trimmed.add(remark(entry, answer.text()));
      }
    }
  }

  private static Remark remark(VerdictFile.Entry entry, String reason) {
    JsonNode json = entry.json();
    return new Remark(
        entry.place(),
        json == null || !json.path("id").isTextual()
            ? null
            : Texts.cut(json.path("id").asText(), 40),
        Texts.cut(reason, 1000));
  }
}
