package org.curbcut.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.label.Labels;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Engines;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.score.Score;
import org.curbcut.core.store.RunStore;
import org.jspecify.annotations.Nullable;

/**
 * A run as it was at one moment, so that all its files agree even while workers add rows. Traces
 * are left in the store: together they may not fit in memory.
 *
 * @param questions by page in the manifest's order, then criterion in the catalog's, then condition
 * @param rows by question id
 * @param spend by condition name, with what was spent on rows that have no result yet
 */
record StoredRun(
    Manifest manifest,
    Brief brief,
    List<Engines> engines,
    @Nullable Score score,
    List<Question> questions,
    Map<String, Row> rows,
    Map<String, Spend> spend) {

  static StoredRun read(RunStore run) {
    Manifest manifest = run.manifest();
    Brief brief = run.brief();
    Optional<Labels> labels = run.labels();
    List<Question> questions =
        questions(manifest, brief, labels.map(Labels::entries).orElse(List.of()));
    Map<String, Row> rows = run.rows().collect(Collectors.toMap(Row::id, row -> row));
    Map<String, Spend> spend = new HashMap<>();
    for (Question question : questions) {
      Row row = rows.get(question.id());
      Spend spent = row != null ? row.spend() : spentInVain(run, question);
      spend.merge(question.condition().name(), spent, Spend::plus);
    }
    Score score = labels.isPresent() ? run.score().orElse(null) : null;
    return new StoredRun(manifest, brief, run.engines(), score, questions, rows, spend);
  }

  List<Answer> answers() {
    return questions.stream().flatMap(q -> row(q).map(row -> new Answer(q, row)).stream()).toList();
  }

  List<Answer> answers(Result result) {
    return answers().stream().filter(answer -> answer.verdict().result() == result).toList();
  }

  List<Question> questions(Condition condition) {
    return questions.stream().filter(question -> question.condition().equals(condition)).toList();
  }

  Status status(Question question) {
    return row(question).map(row -> Status.of(row.verdict().result())).orElse(Status.PENDING);
  }

  private Optional<Row> row(Question question) {
    return Optional.ofNullable(rows.get(question.id()));
  }

  private static Spend spentInVain(RunStore run, Question pending) {
    return pending.condition().method().spends() ? run.spend(pending.id()) : Spend.NONE;
  }

  private static List<Question> questions(
      Manifest manifest, Brief brief, List<Labels.Entry> labels) {
    Map<List<String>, Boolean> violated = new HashMap<>();
    labels.forEach(
        label -> violated.put(List.of(label.page(), label.criterion()), label.violated()));
    List<Question> questions = new ArrayList<>();
    for (Manifest.Page page : manifest.pages()) {
      for (Criterion criterion : Catalog.select(page.criteria())) {
        Boolean label = violated.get(List.of(page.id(), criterion.id()));
        for (Condition condition : brief.conditions()) {
          String id = Row.idOf(manifest.id(), page.id(), criterion.id(), condition.name());
          questions.add(new Question(id, page, criterion, condition, label));
        }
      }
    }
    return questions;
  }
}
