package org.curbcut.worker.method;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.core.InputException;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.prompt.Prompts;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.store.Blobs;
import org.curbcut.worker.inspect.InspectionException;
import org.curbcut.worker.inspect.ToolSpec;
import org.curbcut.worker.model.Conversation;
import org.curbcut.worker.model.ModelException;
import org.curbcut.worker.model.Models;

/** Answers a task by its condition's method. Safe for use by many threads. */
public final class Methods {
  private final List<ToolSpec> tools;
  private final Models models;
  private final Blobs blobs;

  public Methods(List<ToolSpec> tools, Models models, Blobs blobs) {
    this.tools = List.copyOf(tools);
    this.models = models;
    this.blobs = blobs;
  }

  /**
   * Checks that definitions name only tools that exist, and probes where probes are needed.
   *
   * @throws InputException if one does not
   */
  public static void check(Map<String, Definition> definitions, List<ToolSpec> tools) {
    List<String> all = tools.stream().map(ToolSpec::name).toList();
    List<String> probes = tools.stream().filter(ToolSpec::probe).map(ToolSpec::name).toList();
    definitions.forEach(
        (criterion, definition) -> {
          checkNames(criterion, "probe", definition.probes(), probes);
          checkNames(criterion, "tool", definition.tools(), all);
        });
  }

  private static void checkNames(
      String criterion, String kind, List<String> named, List<String> known) {
    for (String name : named) {
      if (!known.contains(name)) {
        throw new InputException(
            "%s/criterion.json names the unknown %s '%s'. There are: %s."
                .formatted(criterion, kind, name, String.join(", ", known)));
      }
    }
  }

  /** Always ends in a verdict, unless the store fails or the thread is interrupted. */
  public Verdict answer(Attempt attempt, Brief brief, Condition condition) {
    try {
      return byMethod(attempt, brief, condition);
    } catch (InspectionException e) {
      return Verdict.error(e.failure(), String.valueOf(e.getMessage()));
    } catch (ModelException e) {
      boolean unreadable = e.kind() == ModelException.Kind.UNREADABLE;
      return Verdict.error(
          unreadable ? Failure.UNREADABLE_REPLY : Failure.MODEL, String.valueOf(e.getMessage()));
    }
  }

  private Verdict byMethod(Attempt attempt, Brief brief, Condition condition) {
    if (condition.method() == Method.AXE) {
      return Measured.axe(attempt);
    }
    Definition definition = brief.definitions().get(attempt.criterion());
    if (definition == null) {
      return Verdict.undetermined(
          Verdict.Source.MEASUREMENT,
          "Not inspected.",
          "The release that made this run had no probe or skill for this criterion. Start a new"
              + " run.");
    }
    if (condition.method() == Method.WORKER) {
      attempt.probe(definition.firstOperation());
    } else {
      Verdict measured = Measured.probes(attempt, definition);
      if (condition.method() == Method.PROBES || measured.result() != Result.UNDETERMINED) {
        return measured;
      }
    }
    return judge(attempt, brief, requireNonNull(condition.model()), definition);
  }

  private Verdict judge(Attempt attempt, Brief brief, ModelSpec model, Definition definition) {
    List<ToolSpec> offered = new ArrayList<>(tools);
    offered.removeIf(tool -> !definition.declares(tool.name()));
    offered.addAll(LoopTools.ALL);
    Conversation conversation =
        models.open(
            model,
            Duration.ofSeconds(brief.limits().modelSeconds()),
            Prompts.system(brief.instructions(), Catalog.get(attempt.criterion()), definition),
            offered);
    return new Loop(
            attempt,
            definition,
            conversation,
            new Reading(blobs, model.images()),
            brief.limits().maxSteps())
        .run();
  }
}
