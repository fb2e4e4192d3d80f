package org.curbcut.report;

import java.time.Instant;
import java.util.List;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;

/**
 * One file of {@code traces/}: a row with its trace, readable without the manifest.
 *
 * @param page as the user wrote it
 */
record TraceFile(
    String row,
    int revision,
    String page,
    String criterion,
    String condition,
    Verdict verdict,
    List<Caveat> caveats,
    Spend spend,
    String node,
    Instant startedAt,
    Instant finishedAt,
    List<Trace.Step> steps,
    List<Trace.ModelCall> modelCalls) {

  static TraceFile of(Answer answer, Trace trace) {
    Row row = answer.row();
    return new TraceFile(
        row.id(),
        row.revision(),
        answer.question().page().name(),
        row.criterion(),
        row.condition(),
        row.verdict(),
        row.caveats(),
        row.spend(),
        row.node(),
        row.startedAt(),
        row.finishedAt(),
        trace.steps(),
        trace.modelCalls());
  }
}
