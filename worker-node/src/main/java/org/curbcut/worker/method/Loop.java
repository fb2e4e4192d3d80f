package org.curbcut.worker.method;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.prompt.Excerpt;
import org.curbcut.core.prompt.Prompts;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Finding;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Variant;
import org.curbcut.core.verdict.Grounding;
import org.curbcut.core.verdict.Objection;
import org.curbcut.core.verdict.Submission;
import org.curbcut.worker.call.Line;
import org.curbcut.worker.inspect.InspectionException;
import org.curbcut.worker.inspect.ToolRefusal;
import org.curbcut.worker.model.Conversation;
import org.curbcut.worker.model.Reply;

/** A model and the tools take turns on one task, until a verdict is grounded or a limit is met. */
final class Loop {
  /**
   * Verdicts that may fail grounding, and unreadable replies in a row, before the loop gives up.
   */
  private static final int CHANCES = 3;

  private final Attempt attempt;
  private final Definition definition;
  private final Conversation conversation;
  private final Reading reading;
  private final Line line;
  private final Variant variant;
  private final int maxSteps;

  /** The runtime's own steps, which a false must rest on. */
  private final List<Trace.Step> opening;

  private int emptyTurns;
  private int objections;

  Loop(
      Attempt attempt,
      Definition definition,
      Conversation conversation,
      Reading reading,
      Line line,
      Variant variant,
      int maxSteps) {
    this.line = line;
    this.variant = variant;
    this.attempt = attempt;
    this.definition = definition;
    this.conversation = conversation;
    this.reading = reading;
    this.maxSteps = maxSteps;
    this.opening = attempt.steps();
  }

  Verdict run() {
    List<Excerpt> first =
        opening.stream()
            .map(
                step ->
                    reading.begin(step.number(), step.tool(), requireNonNull(step.observation())))
            .toList();
    conversation.say(
        Prompts.opening(first.stream().map(Excerpt::text).toList()),
        first.stream().flatMap(excerpt -> reading.images(excerpt).stream()).toList());
    int unreadable = 0;
    while (hasStepsLeft()) {
      Reply reply = attempt.ask(line, conversation);
      Optional<Verdict> verdict = act(reply);
      if (verdict.isPresent()) {
        return verdict.get();
      }
      unreadable = reply.calls().stream().anyMatch(Loop::readable) ? 0 : unreadable + 1;
      if (unreadable == CHANCES) {
        return Replies.unusable(
            reply, "it was the last of " + CHANCES + " in a row with no valid tool call.");
      }
    }
    return Verdict.error(
        Failure.STEP_LIMIT, "The model gave no verdict within " + maxSteps + " steps.");
  }

  private boolean hasStepsLeft() {
    return attempt.steps().size() + emptyTurns < maxSteps;
  }

  private Optional<Verdict> act(Reply reply) {
    if (reply.calls().isEmpty()) {
      emptyTurns++;
      conversation.say(Prompts.reminder(reply.cutOff()), List.of());
    }
    // A verdict may rest only on what the model had seen when it wrote this reply.
    Grounding grounding =
        new Grounding(attempt.steps(), attempt.inspection()::locate, reading.unfinished(opening));
    for (Reply.Call call : reply.calls()) {
      if (!hasStepsLeft()) {
        break;
      }
      Instant start = attempt.now();
      try {
        JsonNode arguments =
            call.json()
                .orElseThrow(() -> new ToolRefusal("The arguments are not one valid JSON object."));
        if (!call.tool().equals(Submission.TOOL)) {
          serve(call, arguments, start);
        } else if (reply.calls().size() > 1) {
          throw new ToolRefusal(
              "Call submit_verdict alone, after you have read the output of your other calls.");
        } else {
          return submit(call, Submission.parse(arguments), grounding, start);
        }
      } catch (ToolRefusal | Objection e) {
        refuse(call, String.valueOf(e.getMessage()), start);
      } catch (InspectionException e) {
        attempt.record(call, declared(call), null, e.getMessage(), start);
        throw e;
      }
    }
    return Optional.empty();
  }

  private void serve(Reply.Call call, JsonNode arguments, Instant start) {
    Excerpt excerpt;
    if (call.tool().equals(LoopTools.READ_MORE)) {
      int step = arguments.path("step").asInt();
      excerpt = reading.next(step);
      attempt.record(
          call,
          true,
          Observation.of("Showed the next part of step " + step + ".", List.of()),
          null,
          start);
    } else if (variant.withheld().contains(call.tool())) {
      throw new ToolRefusal("The tool " + call.tool() + " is not available in this run.");
    } else {
      Observation seen =
          attempt.inspection().call(call.tool(), arguments).about(attempt.criterion());
      excerpt =
          reading.begin(attempt.record(call, declared(call), seen, null, start), call.tool(), seen);
    }
    conversation.answer(call, excerpt.text(), reading.images(excerpt));
  }

  private Optional<Verdict> submit(
      Reply.Call call, Submission submission, Grounding grounding, Instant start) {
    try {
      Verdict verdict =
          variant.grounding() ? withCrops(grounding.check(submission)) : unchecked(submission);
      attempt.record(
          call, true, Observation.of(receipt(submission, verdict), List.of()), null, start);
      return Optional.of(verdict);
    } catch (Objection objection) {
      refuse(call, objection.reason(), start);
      objections++;
      return objections < CHANCES
          ? Optional.empty()
          : Optional.of(
              Verdict.undetermined(
                  Verdict.Source.MEASUREMENT,
                  "The model answered "
                      + submission.result()
                      + ", but the evidence does not support it.",
                  objection.reason()));
    }
  }

  private Verdict unchecked(Submission submission) {
    attempt.note(Caveat.UNGROUNDED);
    return submission.unchecked(
        opening.stream()
            .map(step -> requireNonNull(step.observation()).gap())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }

  private static String receipt(Submission submission, Verdict verdict) {
    int dropped = submission.claims().size() - verdict.findings().size();
    return verdict.result() == Result.TRUE && dropped > 0
        ? "Accepted, less " + dropped + " of its findings, which the evidence does not support."
        : "Accepted.";
  }

  private Verdict withCrops(Verdict verdict) {
    if (verdict.result() != Result.TRUE) {
      return verdict;
    }
    List<Finding> findings =
        verdict.findings().stream()
            .map(
                f ->
                    f.screenshot() != null
                        ? f
                        : f.withScreenshot(attempt.inspection().crop(f.element()).orElse(null)))
            .toList();
    return Verdict.violated(verdict.source(), verdict.summary(), findings);
  }

  private void refuse(Reply.Call call, String reason, Instant start) {
    int step = attempt.record(call, declared(call), null, reason, start);
    conversation.answer(
        call,
        Json.MAPPER.createObjectNode().put("step", step).put("refused", reason).toString(),
        List.of());
  }

  private boolean declared(Reply.Call call) {
    return definition.declares(call.tool()) || LoopTools.has(call.tool());
  }

  private static boolean readable(Reply.Call call) {
    Optional<JsonNode> arguments = call.json();
    try {
      if (arguments.isPresent() && call.tool().equals(Submission.TOOL)) {
        Submission.parse(arguments.get());
      }
      return arguments.isPresent();
    } catch (Objection malformed) {
      return false;
    }
  }
}
