package org.curbcut.judge.verdict;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.Texts;
import org.curbcut.core.evidence.Citations;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.row.Finding;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.SharedAnswer;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The questions of one row, and what answers from other pages of its site make of them. A question
 * has the same key on each page that gives a judge the same evidence for it.
 */
public final class RowQuestions {
  /** What a trace calls the step that names the reused answers. */
  public static final String REUSE = "reuse_answers";

  private final List<Question> shared = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();
  private boolean hasOwn;

  private record Question(String key, int step, Item item) {
    boolean gave(Finding finding) {
      String selector = finding.element().selector();
      return item.check().equals(finding.check())
          && Objects.equals(item.state(), finding.state())
          && Stream.concat(Stream.of(item.element()), Citations.listedIn(item).stream())
              .anyMatch(element -> element.selector().equals(selector));
    }
  }

  /** {@code group} is equal for the rows of one site, criterion and condition. */
  public RowQuestions(String group, List<Trace.Step> steps) {
    for (Trace.Step step : steps) {
      Observation seen = step.observation();
      if (seen != null && step.turn() == null) {
        read(group, step.number(), seen);
      }
    }
  }

  private void read(String group, int step, Observation seen) {
    Stream.ofNullable(seen.gap()).forEach(gaps::add);
    List<Item> notes = seen.items(Item.Kind.NOTE);
    String context = Hashes.of(group, String.valueOf(seen.text()), seen.images().toString());
    for (Item item : seen.items(Item.Kind.CANDIDATE)) {
      if (dependsOnItsPage(item)) {
        hasOwn = true;
        continue;
      }
      String noted =
          notes.stream()
              .filter(note -> note.element().isWholePage() || note.element().equals(item.element()))
              .map(Item::identity)
              .collect(joining());
      shared.add(new Question(Hashes.of(context, item.identity(), noted), step, item));
    }
  }

  /** Such a question can read the same on two pages whose content differs. */
  private static boolean dependsOnItsPage(Item item) {
    String html = item.element().html();
    boolean unseen =
        item.element().isWholePage() || (html.endsWith("…") && item.screenshot() == null);
    return unseen && Citations.listedIn(item).isEmpty();
  }

  /** The keys under which answers for this row may be found. */
  public List<String> keys() {
    return Stream.concat(shared.stream().map(Question::key), wholeKey().stream())
        .distinct()
        .toList();
  }

  /** Equal for rows with the same questions and gaps; empty if no other row can have them all. */
  public Optional<String> wholeKey() {
    return hasOwn || shared.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Hashes.of(
                Stream.concat(shared.stream().map(Question::key).sorted(), gaps.stream())
                    .toArray(String[]::new)));
  }

  /**
   * What a grounded verdict says of each question, by key. A true says nothing of the questions
   * that it has no finding for. An undetermined is about all of them together.
   */
  public Map<String, SharedAnswer> answersIn(String row, Verdict verdict) {
    Map<String, SharedAnswer> answers = new HashMap<>();
    if (verdict.result() == Result.UNDETERMINED && verdict.source() == Verdict.Source.MODEL) {
      wholeKey().ifPresent(key -> answers.put(key, new SharedAnswer(row, verdict)));
    }
    for (Question question : shared) {
      List<Finding> findings = verdict.findings().stream().filter(question::gave).toList();
      if (!findings.isEmpty()) {
        String reading = requireNonNullElse(findings.get(0).reading(), "");
        answers.put(
            question.key(),
            new SharedAnswer(row, Verdict.violated(verdict.source(), reading, findings)));
      } else if (verdict.result() == Result.FALSE) {
        answers.put(question.key(), new SharedAnswer(row, verdict));
      }
    }
    return answers;
  }

  /** This row with the answers that other rows have given. */
  public Reuse with(Map<String, SharedAnswer> answers) {
    return new Reuse(answers);
  }

  /** The answers that one row takes from others. */
  public final class Reuse {
    private final Map<Question, SharedAnswer> answered = new LinkedHashMap<>();
    private final @Nullable SharedAnswer unsettled;

    private Reuse(Map<String, SharedAnswer> answers) {
      for (Question question : shared) {
        SharedAnswer answer = answers.get(question.key());
        if (answer != null) {
          answered.put(question, answer);
        }
      }
      unsettled = wholeKey().map(answers::get).orElse(null);
    }

    public boolean isEmpty() {
      return answered.isEmpty() && unsettled == null;
    }

    /** The questions that need not be asked again. */
    public Set<Item> items() {
      return answered.keySet().stream().map(Question::item).collect(Collectors.toSet());
    }

    /** What stands for a judge's verdict if nothing is left to ask. Pass it to {@link #added}. */
    public Optional<Verdict> withoutAsking() {
      if (hasOwn || shared.isEmpty() || !answered.keySet().containsAll(shared)) {
        return Optional.ofNullable(unsettled).map(SharedAnswer::verdict);
      }
      String summary = "Its questions were judged on other pages of the site, and none fails.";
      return Optional.of(
          gaps.isEmpty()
              ? Verdict.passed(Verdict.Source.MODEL, summary, null)
              : Verdict.undetermined(Verdict.Source.MEASUREMENT, summary, String.join(" ", gaps)));
    }

    /** The verdict on the row's other questions, with the reused findings, which cite a step. */
    public Verdict added(Verdict own, int step) {
      Map<List<Object>, Finding> findings = new LinkedHashMap<>();
      answered.forEach(
          (question, answer) ->
              answer
                  .verdict()
                  .findings()
                  .forEach(
                      finding ->
                          findings.putIfAbsent(
                              place(finding), finding.withSteps(List.of(question.step(), step)))));
      own.findings().forEach(finding -> findings.remove(place(finding)));
      if (!findings.isEmpty()) {
        List<Finding> all =
            Stream.concat(own.findings().stream(), findings.values().stream()).toList();
        String summary =
            own.result() == Result.TRUE
                ? own.summary()
                : "As on another page of the site: " + all.get(0).reading();
        return Verdict.violated(Verdict.Source.MODEL, summary, all);
      }
      boolean applies =
          answered.values().stream()
              .anyMatch(answer -> Objects.equals(answer.verdict().applicable(), true));
      return own.result() == Result.FALSE && applies
          ? Verdict.passed(own.source(), own.summary(), true)
          : own;
    }

    /** The step that says which row each answer came from. */
    public Trace.Step step(int number, Instant now) {
      Stream<String> lines =
          answered.entrySet().stream()
              .map(each -> line(each.getKey().item().element().selector(), each.getValue()));
      String text =
          Stream.concat(lines, Stream.ofNullable(unsettled).map(all -> line("All together", all)))
              .collect(joining("\n"));
      String summary =
          "Reused what a judge said on other pages of the site about %s."
              .formatted(
                  Texts.count(unsettled == null ? answered.size() : shared.size(), "question"));
      return new Trace.Step(
          number,
          null,
          REUSE,
          Json.MAPPER.createObjectNode(),
          true,
          new Observation(summary, List.of(), text, List.of(), List.of(), null),
          null,
          now,
          now);
    }
  }

  private static List<Object> place(Finding finding) {
    return List.of(finding.element().selector(), Optional.ofNullable(finding.state()));
  }

  private static String line(String subject, SharedAnswer answer) {
    return subject + ": " + answer.verdict().result() + ", from row " + answer.row();
  }
}
