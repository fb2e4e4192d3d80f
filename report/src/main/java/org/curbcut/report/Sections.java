package org.curbcut.report;

import com.samskivert.mustache.Template;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Prefetch;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.report.text.ReportText;

/**
 * Renders the rows of a report. Each kind of row has its own size limit, so that thousands of
 * passes cannot crowd out a violation. Images go to the sections in the order that they are asked
 * for.
 */
final class Sections {
  private static final int MOST_GROUPS = 200;

  /**
   * Rows under one heading.
   *
   * @param open the HTML of rows that have elements to show
   * @param folded the HTML of the others
   * @param cut how many rows did not fit; empty if all did
   */
  record Group(String title, String size, List<String> open, List<String> folded, String cut) {}

  /** The rows of one page and condition that have not run. */
  record Pending(String page, String condition, String criteria) {}

  private final RunStore store;
  private final StoredRun run;
  private final Images images;
  private final int limit;
  private final Set<String> shown = new HashSet<>();

  /** Renders open and folded rows of each result, until each kind has {@code limit} characters. */
  Sections(RunStore store, StoredRun run, Images images, int limit) {
    this.store = store;
    this.run = run;
    this.images = images;
    this.limit = limit;
  }

  /** The rows with a result, grouped by their cause if they are errors, else by page. */
  TruncatedList<Group> of(Result result) {
    LimitedRenderer open = new LimitedRenderer(Templates.ROW);
    LimitedRenderer folded = new LimitedRenderer(Templates.FOLDED_ROW);
    Map<String, List<AskedRow>> byTitle =
        grouped(run.questions(RowStatus.of(result)), question -> run.mark(question).heading());
    List<Group> groups = new ArrayList<>();
    int empty = 0;
    int unlisted = 0;
    for (Map.Entry<String, List<AskedRow>> entry : byTitle.entrySet()) {
      Group group = group(entry.getKey(), entry.getValue(), open, folded);
      if (group.open().isEmpty() && group.folded().isEmpty() && ++empty > MOST_GROUPS) {
        unlisted += entry.getValue().size();
      } else {
        groups.add(group);
      }
    }

    return new TruncatedList<>(groups, more(unlisted));
  }

  TruncatedList<Pending> pending() {
    List<AskedRow> pending = run.questions(RowStatus.PENDING);
    return TruncatedList.of(
        List.copyOf(grouped(pending, q -> List.of(q.page().id(), q.condition().name())).values()),
        MOST_GROUPS,
        "line",
        same ->
            new Pending(
                same.get(0).page().name(),
                same.get(0).condition().name(),
                same.stream().map(q -> q.criterion().id()).collect(Collectors.joining(", "))));
  }

  /** The address of the most that can be read about a row. Ask once the sections are rendered. */
  String link(AskedRow question) {
    if (shown.contains(question.id())) {
      return "#row-" + question.id();
    }
    return run.status(question) == RowStatus.PENDING ? "#pending" : question.traceFile();
  }

  private Group group(
      String title, List<AskedRow> answers, LimitedRenderer open, LimitedRenderer folded) {
    List<String> openRows = new ArrayList<>();
    List<String> foldedRows = new ArrayList<>();
    Function<AskedRow, LimitedRenderer> renderer =
        question -> run.mark(question).open() ? open : folded;
    Stream<AskedRow> fitting =
        answers.stream().filter(question -> renderer.apply(question).hasSpace());
    Prefetch.map(
            fitting, question -> AnsweredRows.read(question, run.mark(question).revision(), store))
        .forEach(
            row -> {
              AskedRow question = row.answer().question();
              renderer
                  .apply(question)
                  .render(row.answer(), row.trace())
                  .ifPresent(run.mark(question).open() ? openRows::add : foldedRows::add);
            });
    int cut = answers.size() - openRows.size() - foldedRows.size();
    return new Group(
        title, ReportText.count(answers.size(), "row"), openRows, foldedRows, more(cut));
  }

  static StoredRun.Mark mark(AnsweredRow answer) {
    return new StoredRun.Mark(answer.row().revision(), answer.verdict().result(), title(answer));
  }

  private static String title(AnsweredRow answer) {
    Verdict verdict = answer.verdict();
    return switch (verdict.result()) {
      case TRUE, FALSE, UNDETERMINED -> answer.question().page().name();
      case ERROR ->
          "Failure (%s): %s"
              .formatted(
                  String.valueOf(verdict.failure()).replace('_', ' '),
                  ReportText.clip(verdict.summary()));
    };
  }

  private static String more(int rows) {
    return rows == 0 ? "" : ReportText.count(rows, "more row");
  }

  private static <K, T> Map<K, List<T>> grouped(List<T> all, Function<T, K> key) {
    return all.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  /** Renders the rows of one kind, until they reach the limit. */
  private final class LimitedRenderer {
    private final Template template;
    private long used;

    LimitedRenderer(Template template) {
      this.template = template;
    }

    boolean hasSpace() {
      return used < limit;
    }

    Optional<String> render(AnsweredRow answer, Trace trace) {
      if (!hasSpace()) {
        return Optional.empty();
      }
      String html = template.execute(RowView.of(answer, trace, images));
      used += html.length();
      shown.add(answer.question().id());
      return Optional.of(html);
    }
  }
}
