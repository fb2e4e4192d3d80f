package org.curbcut.judge.method;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Variant;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.judge.model.Reply;
import org.curbcut.judge.prompt.Prompts;
import org.curbcut.judge.verdict.Judgement;
import org.curbcut.judge.verdict.SubmittedVerdict;
import org.curbcut.probes.inspect.Inspection;

/**
 * The work of an outside judge on one stored row. The judge gets the prompts, evidence, tools and
 * checks of {@code tiered}. Evidence that the row's trace holds is not gathered again. Used by one
 * thread at a time.
 */
public final class ToolSession implements AutoCloseable {
  private final Row row;
  private final Attempt attempt;
  private final OutputPager pager;
  private final ToolCallHandler handler;
  private final String system;
  private final int maxSteps;
  private final boolean grounded;
  private final boolean measuredViolation;
  private final Instant start;

  /**
   * Takes up a row, and closes {@code inspection} when it is closed itself.
   *
   * @param grounded whether the verdict is checked against the evidence
   * @throws org.curbcut.browser.InspectionException if evidence is missing, and cannot be gathered
   */
  public ToolSession(RunStore run, Brief brief, Row row, Inspection inspection, boolean grounded) {
    Condition condition = brief.condition(row.condition());
    Definition definition = brief.definition(condition, row.criterion());
    if (definition == null) {
      throw new InputException(
          "The run's brief has no skill for " + row.criterion() + ". Start a new run.");
    }
    this.row = row;
    this.grounded = grounded;
    this.attempt = new Attempt(inspection, row.criterion(), Clock.systemUTC(), spend -> {});
    this.start = attempt.now();
    List<Trace.Step> stored = run.trace(row).steps();
    for (String probe : definition.probes()) {
      stored.stream()
          .filter(
              step ->
                  step.turn() == null && step.tool().equals(probe) && step.observation() != null)
          .findFirst()
          .ifPresentOrElse(attempt::adopt, () -> attempt.probe(probe));
    }
    this.measuredViolation =
        attempt.steps().stream()
            .anyMatch(
                step -> !requireNonNull(step.observation()).items(Item.Kind.VIOLATION).isEmpty());
    Variant variant = condition.variant();
    this.pager = new OutputPager(run.blobs(), true);
    this.handler =
        new ToolCallHandler(
            attempt,
            definition,
            pager,
            new Variant(
                variant.name(),
                variant.maxSteps(),
                grounded,
                variant.withheld(),
                variant.definitions()),
            Set.of());
    this.system =
        Prompts.system(
            brief.instructions(), Catalog.get(row.criterion()), definition, variant.withheld());
    this.maxSteps = brief.maxSteps(condition);
  }

  public Row row() {
    return row;
  }

  public boolean isGrounded() {
    return grounded;
  }

  /** The shared instructions, and then the criterion's skill. */
  public String system() {
    return system;
  }

  /** The first message. */
  public ToolResult opening() {
    return handler.opening();
  }

  /** Whether a probe has shown a violation, whatever the row's own method made of it. */
  public boolean hasMeasuredViolation() {
    return measuredViolation;
  }

  /**
   * The evidence for a judge that can call no tool: each first step, with its later parts for as
   * long as they hold violations or candidates and the limit on steps allows.
   */
  public List<ToolResult> readAll() {
    List<ToolResult> parts = new ArrayList<>();
    for (int step = 1; step <= handler.first().size(); step++) {
      parts.add(ToolResult.of(handler.first().get(step - 1)));
      while (pager.hasDecisive(step) && hasStepsLeft()) {
        parts.add(call(LoopTools.READ_MORE, Json.MAPPER.createObjectNode().put("step", step)));
      }
    }
    return parts;
  }

  /**
   * Serves a tool, or checks a verdict. The last step that the limit allows is kept for the
   * verdict.
   */
  public ToolResult call(String tool, JsonNode arguments) {
    if (!tool.equals(SubmittedVerdict.TOOL) && !hasStepsLeft()) {
      return new ToolResult(
          "This row has used its " + maxSteps + " steps. Call submit_verdict.",
          List.of(),
          true,
          null);
    }
    return handler.take(
        new Reply.Call("", tool, Json.compact(arguments)), handler.grounding(), true);
  }

  /** Why the latest call was refused. */
  public Optional<String> refusal() {
    List<Trace.Step> steps = attempt.steps();
    return Optional.ofNullable(steps.get(steps.size() - 1).refusal());
  }

  public Judgement judgement(String judge, Verdict verdict) {
    return new Judgement(
        row.id(), row.revision(), judge, verdict, grounded, attempt.steps(), start, attempt.now());
  }

  private boolean hasStepsLeft() {
    return attempt.steps().size() + 1 < maxSteps;
  }

  @Override
  public void close() {
    attempt.inspection().close();
  }
}
