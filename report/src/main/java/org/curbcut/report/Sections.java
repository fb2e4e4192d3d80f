package org.curbcut.report;

import com.samskivert.mustache.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.store.RunStore;

/**
 * Renders the rows of a report. Each kind of row has its own room, so that thousands of passes
 * cannot crowd out a violation. Images go to the sections in the order that they are asked for.
 */
final class Sections {
  private static final int MOST_GROUPS = 200;

  /**
   * Rows under one heading.
   *
   * @param open the HTML of rows that have elements to show
   * @param folded the HTML of the others
   * @param cut how many rows had no room; empty if all had
   */
  record Group(String title, String size, List<String> open, List<String> folded, String cut) {}

  /** The rows of one page and condition that have not run. */
  record Pending(String page, String condition, String criteria) {}

  private final RunStore store;
  private final StoredRun run;
  private final Images images;
  private final int room;
  private final Set<String> shown = new HashSet<>();

  /** Renders open and folded rows of each result, until each kind has {@code room} characters. */
  Sections(RunStore store, StoredRun run, Images images, int room) {
    this.store = store;
    this.run = run;
    this.images = images;
    this.room = room;
  }

  /** The rows with a result, grouped by their reason if they are outstanding, else by page. */
  Excerpt<Group> of(Result result) {
    Shelf open = new Shelf(Templates.ROW);
    Shelf folded = new Shelf(Templates.FOLDED_ROW);
    Map<String, List<Answer>> byTitle = grouped(run.answers(result), Sections::title);
    List<Group> groups = new ArrayList<>();
    int empty = 0;
    int unlisted = 0;
    for (Map.Entry<String, List<Answer>> entry : byTitle.entrySet()) {
      Group group = group(entry.getKey(), entry.getValue(), open, folded);
      if (group.open().isEmpty() && group.folded().isEmpty() && ++empty > MOST_GROUPS) {
        unlisted += entry.getValue().size();
      } else {
        groups.add(group);
      }
    }
    if (result == Result.UNDETERMINED) {
      groups.sort(Comparator.comparing(group -> group.open().isEmpty()));
    }
    return new Excerpt<>(groups, more(unlisted));
  }

  Excerpt<Pending> pending() {
    List<Question> pending =
        run.questions().stream().filter(q -> run.status(q) == Status.PENDING).toList();
    return Excerpt.of(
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
  String link(Question question) {
    if (shown.contains(question.id())) {
      return "#row-" + question.id();
    }
    return run.status(question) == Status.PENDING ? "#pending" : question.traceFile();
  }

  private Group group(String title, List<Answer> answers, Shelf open, Shelf folded) {
    List<String> openRows = new ArrayList<>();
    List<String> foldedRows = new ArrayList<>();
    for (Answer answer : answers) {
      Trace trace = store.trace(answer.row());
      if (answer.verdict().result() == Result.TRUE
          || !RowView.candidates(answer, trace).isEmpty()) {
        open.render(answer, trace).ifPresent(openRows::add);
      } else {
        folded.render(answer, trace).ifPresent(foldedRows::add);
      }
    }
    int cut = answers.size() - openRows.size() - foldedRows.size();
    return new Group(title, Words.count(answers.size(), "row"), openRows, foldedRows, more(cut));
  }

  private static String title(Answer answer) {
    Verdict verdict = answer.verdict();
    return switch (verdict.result()) {
      case TRUE, FALSE -> answer.question().page().name();
      case UNDETERMINED ->
          (verdict.source() == Verdict.Source.MODEL ? "The model says: " : "")
              + Words.clip(verdict.evidenceGap());
      case ERROR ->
          "Failure (%s): %s"
              .formatted(
                  String.valueOf(verdict.failure()).replace('_', ' '),
                  Words.clip(verdict.summary()));
    };
  }

  private static String more(int rows) {
    return rows == 0 ? "" : Words.count(rows, "more row");
  }

  private static <K, T> Map<K, List<T>> grouped(List<T> all, Function<T, K> key) {
    return all.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  /** Room for rows of one kind. */
  private final class Shelf {
    private final Template template;
    private long used;

    Shelf(Template template) {
      this.template = template;
    }

    Optional<String> render(Answer answer, Trace trace) {
      if (used >= room) {
        return Optional.empty();
      }
      String html = template.execute(RowView.of(answer, trace, images));
      used += html.length();
      shown.add(answer.question().id());
      return Optional.of(html);
    }
  }
}
