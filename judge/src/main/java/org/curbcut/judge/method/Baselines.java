package org.curbcut.judge.method;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.message.Outages;
import org.curbcut.core.message.Task;
import org.curbcut.core.prompt.BaselinePrompts;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.verdict.Objection;
import org.curbcut.core.verdict.PageAudit;
import org.curbcut.core.verdict.Submission;
import org.curbcut.judge.call.Line;
import org.curbcut.judge.model.Conversation;
import org.curbcut.judge.model.ModelException;
import org.curbcut.judge.model.Models;
import org.curbcut.judge.model.Reply;
import org.curbcut.probes.inspect.ToolSpec;

/**
 * The methods in which a model has no tools, and answers from a screenshot and the accessibility
 * tree.
 */
final class Baselines {
  private static final String VIEW = "page_view";

  /** The criteria of each of a page's calls, by the first digit of their numbers. */
  private static final List<String> PRINCIPLES = List.of("1", "2", "34");

  private final Models models;
  private final Blobs blobs;
  private final Attempt attempt;
  private final Line line;
  private final Duration timeout;

  Baselines(Models models, Blobs blobs, Attempt attempt, Line line, Duration timeout) {
    this.models = models;
    this.blobs = blobs;
    this.attempt = attempt;
    this.line = line;
    this.timeout = timeout;
    attempt.note(Caveat.UNGROUNDED);
  }

  Verdict criterion(Definition definition) {
    line.checkOpen();
    Observation view = attempt.probe(VIEW);
    String question = BaselinePrompts.criterion(Catalog.get(attempt.criterion()), definition, view);
    Reply reply = ask(view, question, LoopTools.spec(Submission.TOOL, Submission.schema()));
    try {
      return Submission.parse(Replies.answer(reply, Submission.TOOL, "result"))
          .unchecked(view.gap());
    } catch (Objection e) {
      return Replies.unusable(reply, e.reason());
    }
  }

  /**
   * The calls cover all criteria whichever are asked, so that the request gives away nothing about
   * the labels.
   */
  Map<String, Verdict> page(RunStore run, Task task, boolean cued, Outages outages) {
    if (outages.get(() -> run.findings(task.rowId(PRINCIPLES.get(0)))).isEmpty()) {
      line.checkOpen();
    }
    Observation view = attempt.probe(VIEW, UnaryOperator.identity());
    Map<String, Verdict> verdicts = new HashMap<>();
    for (String group : PRINCIPLES) {
      List<Criterion> criteria =
          Catalog.auditable().stream()
              .filter(
                  c ->
                      group.indexOf(c.id().charAt(0)) >= 0
                          && (c.current() || task.criteria().contains(c.id())))
              .toList();
      Function<String, Verdict> answers =
          outages
              .get(() -> run.findings(task.rowId(group)))
              .map(audit -> reading(audit, view))
              .orElseGet(
                  () ->
                      group(
                          view,
                          BaselinePrompts.group(criteria, cued ? view : null),
                          audit -> outages.run(() -> run.putFindings(task.rowId(group), audit))));
      criteria.forEach(criterion -> verdicts.put(criterion.id(), answers.apply(criterion.id())));
    }
    if (!line.takesImages()) {
      attempt.note(Caveat.NO_IMAGES);
    }
    return verdicts;
  }

  private Function<String, Verdict> group(
      Observation view, String question, Consumer<PageAudit> keep) {
    Reply reply;
    try {
      reply = ask(view, question, LoopTools.spec(PageAudit.TOOL, PageAudit.schema()));
    } catch (ModelException e) {
      return criterion -> Verdict.error(e.failure(), String.valueOf(e.getMessage()));
    }
    try {
      PageAudit audit = PageAudit.parse(Replies.answer(reply, PageAudit.TOOL, "violations"));
      keep.accept(audit);
      return reading(audit, view);
    } catch (Objection e) {
      return criterion -> Replies.unusable(reply, e.reason());
    }
  }

  private static Function<String, Verdict> reading(PageAudit audit, Observation view) {
    return criterion -> audit.verdict(criterion, view.gap());
  }

  /** The page comes before the question, so that a page's calls begin alike and can be cached. */
  private Reply ask(Observation view, String question, ToolSpec answer) {
    Conversation conversation =
        models.open(line.model(), timeout, BaselinePrompts.system(), List.of(answer));
    conversation.say(
        BaselinePrompts.page(view),
        line.takesImages() ? view.images().stream().map(blobs::get).toList() : List.of());
    conversation.say(question, List.of());
    return attempt.ask(line, conversation);
  }
}
