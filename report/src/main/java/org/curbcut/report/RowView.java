package org.curbcut.report;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Finding;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.report.text.ReportText;
import org.jspecify.annotations.Nullable;

/**
 * One answered row, as the report shows it.
 *
 * @param elements the findings of a violated row, or the candidates of an undetermined one
 */
record RowView(
    AskedRow question,
    RowStatus status,
    String summary,
    boolean byModel,
    String judge,
    boolean inapplicable,
    List<String> caveats,
    String label,
    String effort,
    TruncatedList<ElementView> elements,
    TraceView trace) {
  private static final int MOST_ELEMENTS = 25;

  static RowView of(AnsweredRow answer, Trace trace, Images images) {
    Verdict verdict = answer.verdict();
    TruncatedList<ElementView> elements =
        verdict.result() == Result.TRUE
            ? TruncatedList.of(
                worstFirst(verdict.findings()),
                MOST_ELEMENTS,
                "finding",
                finding -> ElementView.of(finding, images))
            : TruncatedList.of(
                candidates(answer, trace),
                MOST_ELEMENTS,
                "candidate",
                item -> ElementView.of(item, images.show(item.screenshot())));
    return new RowView(
        answer.question(),
        RowStatus.of(verdict.result()),
        ReportText.clip(verdict.summary()),
        verdict.source() == Verdict.Source.MODEL,
        ReportText.clip(answer.row().judge()),
        Objects.equals(verdict.applicable(), false),
        answer.row().caveats().stream().map(Caveat::sentence).toList(),
        label(answer.question().label()),
        effort(answer.row()),
        elements,
        TraceView.of(trace, images));
  }

  /** What an auditor should look at to settle an undetermined row. */
  static List<Item> candidates(AnsweredRow answer, Trace trace) {
    if (answer.verdict().result() != Result.UNDETERMINED) {
      return List.of();
    }
    // A model may run a probe again, and get the same items.
    Map<List<String>, Item> distinct = new LinkedHashMap<>();
    for (Trace.Step step : trace.steps()) {
      if (step.observation() != null) {
        for (Item item :
            step.observation().about(answer.row().criterion()).items(Item.Kind.CANDIDATE)) {
          distinct.putIfAbsent(List.of(item.element().selector(), item.check()), item);
        }
      }
    }
    return List.copyOf(distinct.values());
  }

  private static List<Finding> worstFirst(List<Finding> findings) {
    return findings.stream()
        .sorted(Comparator.comparing(finding -> requireNonNullElse(finding.impact(), Impact.MINOR)))
        .toList();
  }

  private static String label(@Nullable Boolean violated) {
    if (violated == null) {
      return "";
    }
    return violated ? "violated" : "not violated";
  }

  private static String effort(Row row) {
    String time = ReportText.seconds(row.startedAt(), row.finishedAt()) + " s";
    return row.spend().equals(Spend.NONE)
        ? time
        : time + ", cost " + ReportText.cost(row.spend().usd());
  }
}
