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
import java.util.stream.Stream;
import org.curbcut.core.Prefetch;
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
    Map<String, List<Question>> byTitle =
        grouped(run.questions(Status.of(result)), question -> run.mark(question).heading());
    List<Group> groups = new ArrayList<>();
    int empty = 0;
    int unlisted = 0;
    for (Map.Entry<String, List<Question>> entry : byTitle.entrySet()) {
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
    List<Question> pending = run.questions(Status.PENDING);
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

  private Group group(String title, List<Question> answers, Shelf open, Shelf folded) {
    List<String> openRows = new ArrayList<>();
    List<String> foldedRows = new ArrayList<>();
    Function<Question, Shelf> shelf = question -> run.mark(question).open() ? open : folded;
    Stream<Question> withRoom =
        answers.stream().filter(question -> shelf.apply(question).hasRoom());
    Prefetch.map(withRoom, question -> Answers.read(question, run.mark(question).revision(), store))
        .forEach(
            row -> {
              Question question = row.answer().question();
              shelf
                  .apply(question)
                  .render(row.answer(), row.trace())
                  .ifPresent(run.mark(question).open() ? openRows::add : foldedRows::add);
            });
    int cut = answers.size() - openRows.size() - foldedRows.size();
    return new Group(title, Words.count(answers.size(), "row"), openRows, foldedRows, more(cut));
  }

  static StoredRun.Mark mark(Answers.Traced row) {
    Answer answer = row.answer();
    Result result = answer.verdict().result();
    return new StoredRun.Mark(
        answer.row().revision(),
        result,
        title(answer),
        result == Result.TRUE || !RowView.candidates(answer, row.trace()).isEmpty());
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

    boolean hasRoom() {
      return used < room;
    }

    Optional<String> render(Answer answer, Trace trace) {
      if (!hasRoom()) {
        return Optional.empty();
      }
      String html = template.execute(RowView.of(answer, trace, images));
      used += html.length();
      shown.add(answer.question().id());
      return Optional.of(html);
    }
  }
}
