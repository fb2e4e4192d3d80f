package org.curbcut.worker;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.curbcut.core.Causes;
import org.curbcut.core.Host;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Outages;
import org.curbcut.core.message.Task;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Engines;
import org.curbcut.core.run.RunState;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.store.StoreException;
import org.curbcut.worker.inspect.Inspection;
import org.curbcut.worker.inspect.Inspector;
import org.curbcut.worker.method.Attempt;
import org.curbcut.worker.method.Methods;
import org.curbcut.worker.model.Models;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers tasks. Safe for use by many threads, and safe to give the same task twice. */
public final class Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final String NODE = Host.NAME + "/" + ProcessHandle.current().pid();
  private static final int RUNS_REMEMBERED = 32;
  private static final int SIGNAL_GRACE_MILLIS = 100;

  private final ObjectStore store;
  private final Inspector inspector;
  private final Methods methods;
  private final Consumer<Event> publish;
  private final Outages outages;
  private final Clock clock;
  private final WorkerMetrics metrics;
  private final LoadingCache<String, Brief> briefs;
  private final LoadingCache<String, Engines> enginesNoted;

  /** Locks by row id, so that a task delivered twice waits for its twin instead of paying twice. */
  private final LoadingCache<String, Object> rowLocks =
      Caffeine.newBuilder().weakValues().build(id -> new Object());

  private final CompletableFuture<Void> stopping = new CompletableFuture<>();

  /** {@code publish} returns once the event is safely queued. */
  public Worker(
      ObjectStore store,
      Inspector inspector,
      Models models,
      Consumer<Event> publish,
      Outages outages,
      Clock clock,
      MeterRegistry registry) {
    this.store = store;
    this.inspector = inspector;
    this.methods = new Methods(inspector.tools(), models, new Blobs(store));
    this.publish = publish;
    this.outages = outages;
    this.clock = clock;
    this.metrics = new WorkerMetrics(registry);
    this.briefs =
        Caffeine.newBuilder()
            .maximumSize(RUNS_REMEMBERED)
            .build(id -> new RunStore(store, id).brief());
    this.enginesNoted = Caffeine.newBuilder().maximumSize(RUNS_REMEMBERED).build(this::noteEngines);
  }

  /**
   * Returns when the task may be acknowledged: its row is stored and published, or it is no longer
   * wanted.
   *
   * @throws CancellationException if the node is stopping, so that the task is delivered again
   */
  public void handle(Task task) {
    checkNotStopping();
    RunStore run = new RunStore(store, task.run());
    RunState state = run.state();
    if (!state.active() || state.pass() != task.pass()) {
      return;
    }
    Row row;
    synchronized (rowLocks.get(task.id())) {
      row =
          run.row(task.id(), task.revision())
              .orElseGet(() -> metrics.measure(() -> answer(run, task)));
    }
    publish.accept(Event.Answered.of(run.id(), row));
  }

  /**
   * Takes no more tasks. One that fails from now on stays pending, as the stop may be the cause.
   */
  public void stop() {
    stopping.complete(null);
  }

  private Row answer(RunStore run, Task task) {
    Instant start = clock.instant();
    String id = task.id();
    String attemptId = UUID.randomUUID().toString().substring(0, 8);
    Attempt attempt = null;
    Verdict verdict;
    try {
      Brief brief = briefs.get(run.id());
      Duration deadline = Duration.ofSeconds(brief.limits().pageSeconds());
      try (Inspection inspection =
          inspector.open(task.snapshot(), run.id() + "/" + task.pass(), deadline)) {
        attempt =
            new Attempt(
                inspection,
                task.criterion(),
                clock,
                spend -> outages.run(() -> run.putSpend(id, attemptId, spend)));
        verdict = methods.answer(attempt, brief, brief.condition(task.condition()));
      }
    } catch (StoreException | CancellationException notTheTasksFault) {
      throw notTheTasksFault;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      checkNotStopping();
      LOG.error("A task failed unexpectedly", e);
      verdict = Verdict.error(Failure.INTERNAL, "Curbcut failed: " + Causes.root(e));
    }
    if (verdict.result() == Result.ERROR) {
      // Ctrl-C reaches the browser's driver too, which can fail before we hear of the signal.
      stopping.copy().completeOnTimeout(null, SIGNAL_GRACE_MILLIS, TimeUnit.MILLISECONDS).join();
      checkNotStopping();
    }
    Trace trace =
        attempt == null
            ? new Trace(id, attemptId, List.of(), List.of())
            : attempt.trace(id, attemptId);
    metrics.count(trace);
    Verdict reached = verdict;
    // An outage is waited out here: starting the task again would pay the model again.
    return outages.get(() -> store(run, task, trace, reached, start));
  }

  private Row store(RunStore run, Task task, Trace trace, Verdict verdict, Instant start) {
    if (trace.steps().stream().anyMatch(step -> step.observation() != null)) {
      var unused = enginesNoted.get(run.id());
    }
    run.put(trace);
    return run.add(
        new Row(
            task.id(),
            task.revision(),
            task.page(),
            task.criterion(),
            task.condition(),
            trace.attempt(),
            verdict,
            run.spend(task.id()),
            NODE,
            start,
            clock.instant()));
  }

  private Engines noteEngines(String run) {
    Engines engines = inspector.engines();
    new RunStore(store, run).put(engines);
    return engines;
  }

  private void checkNotStopping() {
    if (stopping.isDone() || Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The worker is stopping");
    }
  }
}
