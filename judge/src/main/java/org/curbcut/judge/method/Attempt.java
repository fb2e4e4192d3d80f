package org.curbcut.judge.method;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.curbcut.browser.InspectionException;
import org.curbcut.core.Json;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Trace;
import org.curbcut.judge.call.CallLog;
import org.curbcut.judge.call.ModelCaller;
import org.curbcut.judge.model.Conversation;
import org.curbcut.judge.model.Reply;
import org.curbcut.probes.inspect.Inspection;
import org.jspecify.annotations.Nullable;

/** One try at one task: the steps and model calls made so far, which become its trace. */
public final class Attempt {
  private final Inspection inspection;
  private final String criterion;
  private final Clock clock;
  private final CallLog log;
  private final List<Trace.Step> steps = new ArrayList<>();
  private final Set<Caveat> caveats = new TreeSet<>();
  private Consumer<Trace.Step> watcher = step -> {};
  private int told;

  /** {@code ledger} is told the attempt's whole spend before and after each model call. */
  public Attempt(Inspection inspection, String criterion, Clock clock, Consumer<Spend> ledger) {
    this.inspection = inspection;
    this.criterion = criterion;
    this.clock = clock;
    this.log = new CallLog(ledger);
  }

  /** Before each model call, the watcher will be told of the steps since the last. */
  public void watch(Consumer<Trace.Step> watcher) {
    this.watcher = watcher;
  }

  public Trace trace(String row, String attempt) {
    return new Trace(row, attempt, steps(), log.calls());
  }

  public List<Caveat> caveats() {
    return List.copyOf(caveats);
  }

  void note(Caveat caveat) {
    caveats.add(caveat);
  }

  CallLog log() {
    return log;
  }

  /** The model's next turn. */
  Reply ask(ModelCaller caller, Conversation conversation) {
    while (told < steps.size()) {
      watcher.accept(steps.get(told++));
    }
    try {
      return caller.ask(conversation, log);
    } finally {
      if (!caller.takesImages() && conversation.images() == 0) {
        note(Caveat.NO_IMAGES);
      }
    }
  }

  Inspection inspection() {
    return inspection;
  }

  String criterion() {
    return criterion;
  }

  Instant now() {
    return clock.instant();
  }

  List<Trace.Step> steps() {
    return List.copyOf(steps);
  }

  int turns() {
    return log.calls().size();
  }

  /** Runs a probe on the runtime's own behalf. */
  Observation probe(String name) {
    return probe(name, seen -> seen.about(criterion));
  }

  Observation probe(String name, UnaryOperator<Observation> kept) {
    Instant start = now();
    ObjectNode none = Json.MAPPER.createObjectNode();
    try {
      Observation observation = kept.apply(inspection.call(name, none));
      steps.add(
          new Trace.Step(
              steps.size() + 1, null, name, none, true, observation, null, start, now()));
      return observation;
    } catch (InspectionException e) {
      steps.add(
          new Trace.Step(
              steps.size() + 1, null, name, none, true, null, e.getMessage(), start, now()));
      throw e;
    }
  }

  /** Takes a step of an earlier attempt as its own. */
  void adopt(Trace.Step step) {
    steps.add(
        new Trace.Step(
            steps.size() + 1,
            null,
            step.tool(),
            step.arguments(),
            true,
            step.observation(),
            null,
            step.startedAt(),
            step.finishedAt()));
  }

  /** Notes what the runtime did by itself once the judge had finished. */
  void append(Trace.Step step) {
    steps.add(step);
  }

  /** Records a call that the model made in its latest turn, and returns the step's number. */
  int record(
      Reply.Call call,
      boolean declared,
      @Nullable Observation observation,
      @Nullable String refusal,
      Instant start) {
    JsonNode arguments = call.json().orElseGet(() -> TextNode.valueOf(call.arguments()));
    steps.add(
        new Trace.Step(
            steps.size() + 1,
            turns(),
            call.tool(),
            arguments,
            declared,
            observation,
            refusal,
            start,
            now()));
    return steps.size();
  }
}
