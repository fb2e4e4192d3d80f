package org.curbcut.judge.method;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.evidence.Citations;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Location;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Finding;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Variant;
import org.curbcut.judge.model.Reply;
import org.curbcut.judge.prompt.Excerpt;
import org.curbcut.judge.prompt.Prompts;
import org.curbcut.judge.verdict.Grounding;
import org.curbcut.judge.verdict.SubmittedVerdict;
import org.curbcut.judge.verdict.VerdictRefusal;
import org.jspecify.annotations.Nullable;

/** Serves a judge's calls on one row, records each as a step, and checks its verdict. */
final class ToolCallHandler {
  /** Verdicts that may fail grounding before the row is left undetermined. */
  private static final int CHANCES = 3;

  private final Attempt attempt;
  private final Definition definition;
  private final OutputPager pager;
  private final Variant variant;

  /** The runtime's own steps, which a false must rest on. */
  private final List<Trace.Step> opening;

  private final List<Excerpt> first;
  private int refusals;

  /** {@code answered} holds the questions that the judge is not shown. */
  ToolCallHandler(
      Attempt attempt,
      Definition definition,
      OutputPager pager,
      Variant variant,
      Set<Item> answered) {
    this.attempt = attempt;
    this.definition = definition;
    this.pager = pager;
    this.variant = variant;
    this.opening = attempt.steps();
    this.first =
        opening.stream()
            .map(
                step ->
                    pager.begin(
                        step.number(),
                        step.tool(),
                        without(answered, requireNonNull(step.observation()))))
            .toList();
  }

  private static Observation without(Set<Item> answered, Observation seen) {
    List<Item> left = seen.items().stream().filter(item -> !answered.contains(item)).toList();
    int out = seen.items().size() - left.size();
    return out == 0
        ? seen
        : seen.withItems(left)
            .withSummary(
                seen.summary()
                    + " Candidates that were judged on another page, and are not yours to judge: "
                    + out
                    + ".");
  }

  /** The first part of each of the runtime's steps. */
  List<Excerpt> first() {
    return first;
  }

  /** The first message. */
  ToolResult opening() {
    return new ToolResult(
        Prompts.opening(first.stream().map(Excerpt::text).toList()),
        first.stream().flatMap(excerpt -> excerpt.images().stream()).toList(),
        false,
        null);
  }

  /** Checks verdicts against what the judge has seen so far. */
  Grounding grounding() {
    return new Grounding(attempt.steps(), attempt.inspection()::locate, pager.unfinished(opening));
  }

  /** {@code alone} says whether the judge made no other call before it saw this one's output. */
  ToolResult take(Reply.Call call, Grounding grounding, boolean alone) {
    Instant start = attempt.now();
    try {
      JsonNode arguments =
          call.json()
              .orElseThrow(() -> new ToolRefusal("The arguments are not one valid JSON object."));
      if (!call.tool().equals(SubmittedVerdict.TOOL)) {
        return ToolResult.of(serve(call, arguments, start));
      }
      if (!alone) {
        throw new ToolRefusal(
            "Call submit_verdict alone, after you have read the output of your other calls.");
      }
      return submit(call, SubmittedVerdict.parse(arguments), grounding, start);
    } catch (ToolRefusal | VerdictRefusal e) {
      return refuse(call, String.valueOf(e.getMessage()), start, null);
    } catch (InspectionException e) {
      attempt.record(call, declared(call), null, e.getMessage(), start);
      throw e;
    }
  }

  private Excerpt serve(Reply.Call call, JsonNode arguments, Instant start) {
    if (call.tool().equals(LoopTools.READ_MORE)) {
      int step = arguments.path("step").asInt();
      Excerpt excerpt = pager.next(step);
      attempt.record(
          call,
          true,
          Observation.of("Showed the next part of step " + step + ".", List.of()),
          null,
          start);
      return excerpt;
    }
    if (variant.withheld().contains(call.tool())) {
      throw new ToolRefusal("The tool " + call.tool() + " is not available in this run.");
    }
    Observation seen =
        sighting(arguments.path("selector").asText())
            .map(
                known ->
                    attempt
                        .inspection()
                        .callOn(known.element(), stateOf(known), call.tool(), arguments))
            .orElseGet(() -> attempt.inspection().call(call.tool(), arguments))
            .about(attempt.criterion());
    return pager.begin(attempt.record(call, declared(call), seen, null, start), call.tool(), seen);
  }

  private static @Nullable PageState stateOf(Location.Covered sighting) {
    Item item = sighting.item();
    return item == null ? null : item.state();
  }

  /** Where the runtime's steps saw this element, if they did. */
  private Optional<Location.Covered> sighting(String selector) {
    List<Item> items =
        opening.stream()
            .flatMap(step -> requireNonNull(step.observation()).items().stream())
            .toList();
    return Citations.find(selector, items);
  }

  private ToolResult submit(
      Reply.Call call, SubmittedVerdict submission, Grounding grounding, Instant start) {
    try {
      Verdict verdict =
          variant.grounding() ? withCrops(grounding.check(submission)) : unchecked(submission);
      String receipt = receipt(submission, verdict);
      attempt.record(call, true, Observation.of(receipt, List.of()), null, start);
      return new ToolResult(receipt, List.of(), false, verdict);
    } catch (VerdictRefusal refusal) {
      return refuse(
          call,
          refusal.reason(),
          start,
          ++refusals < CHANCES
              ? null
              : Verdict.undetermined(
                  Verdict.Source.MEASUREMENT,
                  "The model answered "
                      + submission.result()
                      + ", but the evidence does not support it.",
                  refusal.reason()));
    }
  }

  private Verdict unchecked(SubmittedVerdict submission) {
    attempt.note(Caveat.UNGROUNDED);
    return submission.unchecked(
        opening.stream()
            .map(step -> requireNonNull(step.observation()).gap())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null));
  }

  private static String receipt(SubmittedVerdict submission, Verdict verdict) {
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
                    f.screenshot() != null || f.state() != null
                        ? f
                        : f.withScreenshot(attempt.inspection().crop(f.element()).orElse(null)))
            .toList();
    return Verdict.violated(verdict.source(), verdict.summary(), findings);
  }

  private ToolResult refuse(Reply.Call call, String reason, Instant start, @Nullable Verdict last) {
    int step = attempt.record(call, declared(call), null, reason, start);
    return new ToolResult(
        Json.MAPPER.createObjectNode().put("step", step).put("refused", reason).toString(),
        List.of(),
        true,
        last);
  }

  private boolean declared(Reply.Call call) {
    return definition.declares(call.tool()) || LoopTools.has(call.tool());
  }
}
