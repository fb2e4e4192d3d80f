package org.curbcut.judge.method;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.prompt.Prompts;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Variant;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.verdict.Judgement;
import org.curbcut.core.verdict.Submission;
import org.curbcut.judge.model.Reply;
import org.curbcut.probes.inspect.Inspection;

/**
 * A stored row before an outside judge, who gets the prompts, evidence, tools and checks of {@code
 * tiered}. Evidence that the row's trace holds is not gathered again. Used by one thread at a time.
 */
public final class Sitting implements AutoCloseable {
  private final Row row;
  private final Attempt attempt;
  private final Reading reading;
  private final Hearing hearing;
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
  public Sitting(RunStore run, Brief brief, Row row, Inspection inspection, boolean grounded) {
    Condition condition = brief.condition(row.condition());
    Definition definition = brief.definition(condition, row.criterion());
    if (definition == null) {
      throw new InputException(
          "The release that made this run had no skill for "
              + row.criterion()
              + ". Start a new run.");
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
    this.reading = new Reading(run.blobs(), true);
    this.hearing =
        new Hearing(
            attempt,
            definition,
            reading,
            new Variant(
                variant.name(),
                variant.maxSteps(),
                grounded,
                variant.withheld(),
                variant.definitions()));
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
  public Shown opening() {
    return hearing.opening();
  }

  /** Whether a probe has shown a violation, whatever the row's own method made of it. */
  public boolean hasMeasuredViolation() {
    return measuredViolation;
  }

  /**
   * The evidence for a judge that can call no tool: each first step, with its later parts for as
   * long as they hold violations or candidates and the limit on steps allows.
   */
  public List<Shown> readAll() {
    List<Shown> parts = new ArrayList<>();
    for (int step = 1; step <= hearing.first().size(); step++) {
      parts.add(Shown.of(hearing.first().get(step - 1)));
      while (reading.hasDecisive(step) && hasStepsLeft()) {
        parts.add(call(LoopTools.READ_MORE, Json.MAPPER.createObjectNode().put("step", step)));
      }
    }
    return parts;
  }

  /**
   * Serves a tool, or checks a verdict. The last step that the limit allows is kept for the
   * verdict.
   */
  public Shown call(String tool, JsonNode arguments) {
    if (!tool.equals(Submission.TOOL) && !hasStepsLeft()) {
      return new Shown(
          "This row has used its " + maxSteps + " steps. Call submit_verdict.",
          List.of(),
          true,
          null);
    }
    return hearing.take(
        new Reply.Call("", tool, Json.compact(arguments)), hearing.grounding(), true);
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
