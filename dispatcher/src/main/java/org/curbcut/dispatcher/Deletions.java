package org.curbcut.dispatcher;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;

/**
 * Deletes runs in two steps. The first is quick and leaves a note, so that the second is finished
 * after a crash, and repeated for what a task that was still in flight writes later.
 */
public final class Deletions {
  private static final String FOLDER = "deleted";
  private static final Duration STRAGGLERS = Duration.ofHours(1);

  private record Note(Instant at) {}

  private final ObjectStore store;
  private final Clock clock;

  public Deletions(ObjectStore store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /**
   * Makes the run unknown.
   *
   * @throws InputException if it is running
   */
  public void begin(RunStore run) {
    if (Passes.underway(run.state())) {
      throw new InputException("Run " + run.id() + " is running. Cancel it first.");
    }
    store.put(FOLDER + "/" + run.id(), Json.encode(new Note(clock.instant())));
    run.discard();
  }

  /** Whether the run was deleted within the last hour or so. */
  public boolean isRecent(String run) {
    return store.exists(FOLDER + "/" + run);
  }

  /** Removes the records of every run whose deletion has begun. */
  public void finish() {
    for (String id : store.list(FOLDER)) {
      String key = FOLDER + "/" + id;
      RunStore run = new RunStore(store, id);
      run.discard();
      run.purge();
      store
          .get(key)
          .map(bytes -> Json.decode(bytes, Note.class, key))
          .filter(note -> note.at().plus(STRAGGLERS).isBefore(clock.instant()))
          .ifPresent(old -> store.delete(key));
    }
  }
}
