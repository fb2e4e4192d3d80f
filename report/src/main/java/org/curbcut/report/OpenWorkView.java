package org.curbcut.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.evidence.Item;
import org.curbcut.report.findings.UnseenPage;
import org.curbcut.report.text.ReportText;

/** A run's questions and gaps, as the report shows them. Text that is absent is empty. */
record OpenWorkView(
    String questionCount,
    String questionRows,
    String gapRows,
    List<Section> sections,
    List<GapView> gaps,
    String gapsCut,
    TruncatedList<UnseenPage> unseen) {
  private static final int MOST_ENTRIES = 30;

  record Section(Criterion criterion, List<TopicView> topics) {}

  record TopicView(
      String about, String check, String extent, List<QuestionView> questions, String cut) {}

  record QuestionView(ElementView element, List<Fact> facts, String pages) {}

  /** A fact has a value, or a list of entries. */
  record Fact(String name, String value, TruncatedList<String> entries) {}

  record GapView(String words, String criteria, String pages) {}

  static OpenWorkView of(OpenWork work, Images images) {
    Map<Criterion, List<OpenWork.Topic>> byCriterion =
        work.topics().stream()
            .collect(groupingBy(OpenWork.Topic::criterion, LinkedHashMap::new, toList()));
    return new OpenWorkView(
        ReportText.count(work.questions(), "question"),
        ReportText.count(work.rowsWithQuestions(), "row"),
        ReportText.count(work.rowsWithGaps(), "row"),
        byCriterion.entrySet().stream()
            .map(
                each ->
                    new Section(
                        each.getKey(),
                        each.getValue().stream().map(topic -> view(topic, images)).toList()))
            .toList(),
        work.gaps().stream()
            .map(
                gap ->
                    new GapView(
                        ReportText.clip(gap.words()),
                        String.join(", ", gap.criteria()),
                        gap.pages().names()))
            .toList(),
        work.gapsLeftOut() == 0 ? "" : ReportText.count(work.gapsLeftOut(), "more gap"),
        TruncatedList.of(work.unseen(), MOST_ENTRIES, "page", page -> page));
  }

  private static TopicView view(OpenWork.Topic topic, Images images) {
    int more = topic.count() - topic.first().size();
    return new TopicView(
        ReportText.clip(topic.about()),
        ReportText.clip(topic.check()),
        ReportText.count(topic.count(), "question")
            + " on "
            + ReportText.count(topic.pages().count(), "page"),
        topic.first().stream().map(question -> view(question, images)).toList(),
        more == 0 ? "" : ReportText.count(more, "more question"));
  }

  private static QuestionView view(OpenWork.Question question, Images images) {
    Item item = question.item();
    return new QuestionView(
        ElementView.of(item, images.show(item.screenshot())),
        Json.MAPPER
            .valueToTree(item.facts())
            .propertyStream()
            .filter(fact -> !fact.getKey().equals("crop") && !words(fact.getValue()).isEmpty())
            .map(fact -> fact(fact.getKey(), fact.getValue()))
            .toList(),
        question.pages().names());
  }

  private static Fact fact(String name, JsonNode value) {
    return new Fact(
        name.replace('_', ' '),
        value.isArray() ? "" : ReportText.clip(words(value)),
        TruncatedList.of(
            value.isArray() ? value.valueStream().toList() : List.<JsonNode>of(),
            MOST_ENTRIES,
            "line",
            entry -> ReportText.clip(words(entry))));
  }

  private static String words(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().map(OpenWorkView::words).collect(joining(", "));
    }
    return value.isObject()
        ? value
            .propertyStream()
            .map(field -> field.getKey().replace('_', ' ') + ": " + words(field.getValue()))
            .collect(joining(" · "))
        : value.asText("");
  }
}
