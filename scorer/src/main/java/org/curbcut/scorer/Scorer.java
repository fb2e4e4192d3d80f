package org.curbcut.scorer;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.curbcut.core.message.Event;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.store.StoreException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the stored score and progress of each run up to date. A tally starts from the stored rows,
 * so a restart or a lost message costs nothing.
 */
public final class Scorer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Scorer.class);
  private static final long FLUSH_MILLIS = 250;

  private final ObjectStore store;
  private final Counter verdicts;
  private final Map<String, Tally> tallies = new HashMap<>();
  private final Set<String> changed = new HashSet<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

  public Scorer(ObjectStore store, MeterRegistry metrics) {
    this.store = store;
    this.verdicts = metrics.counter("curbcut.verdicts.scored");
    var unused =
        timer.scheduleWithFixedDelay(
            this::flush, FLUSH_MILLIS, FLUSH_MILLIS, TimeUnit.MILLISECONDS);
  }

  public synchronized void handle(Event event) {
    RunStore run = new RunStore(store, event.run());
    Tally tally = tallies.get(run.id());
    if (tally == null || event instanceof Event.StateChanged) {
      tally = Tally.load(run);
      tallies.put(run.id(), tally);
    }
    if (event instanceof Event.Answered answer) {
      tally.add(answer);
      verdicts.increment();
    } else if (event instanceof Event.Deferred row) {
      tally.add(row);
    }
    changed.add(run.id());
    // No later message will come to mend a loss, so this is stored before it is acknowledged.
    if (tally.settled() || (event instanceof Event.StateChanged && !run.state().active())) {
      tally.store(run);
      tallies.remove(run.id());
      changed.remove(run.id());
    }
  }

  /** Drops all tallies. The next event of a run makes its tally again from the stored rows. */
  public synchronized void forget() {
    tallies.clear();
    changed.clear();
  }

  private synchronized void flush() {
    try {
      for (String id : changed) {
        requireNonNull(tallies.get(id)).store(new RunStore(store, id));
      }
      changed.clear();
    } catch (StoreException e) {
      LOG.warn("Scores will be stored later: {}", e.getMessage());
    }
  }

  @Override
  public void close() {
    timer.shutdown();
    flush();
  }
}
