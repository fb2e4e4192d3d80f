package org.curbcut.dispatcher;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.curbcut.core.Json;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;

/**
 * The first step of deleting a run. It is quick and leaves a note, so that the rest is finished
 * after a crash, and repeated for what a task that was still in flight writes later.
 */
public final class Deletions {
  private static final Duration STRAGGLERS = Duration.ofHours(1);

  /** {@code cleaned} says whether a cleanup has run to its end since the deletion. */
  private record Note(Instant at, boolean cleaned) {}

  private final ObjectStore store;
  private final Clock clock;

  public Deletions(ObjectStore store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /** Makes the run unknown, unless it is running. Says whether it did. */
  public boolean begin(RunStore run) {
    if (Passes.underway(run.state())) {
      return false;
    }
    store.put(key(run.id()), Json.encode(new Note(clock.instant(), false)));
    // A pass is stored before it looks for the note, so one of the two sees the other.
    if (Passes.underway(run.state())) {
      store.delete(key(run.id()));
      return false;
    }
    run.discard();
    return true;
  }

  /** The runs that have a note, less those that began just as it was written. */
  public List<String> noted() {
    return store.list(RunStore.DELETED).stream()
        .filter(RunStore::isId)
        .filter(id -> !isRunning(new RunStore(store, id)))
        .toList();
  }

  private static boolean isRunning(RunStore run) {
    return run.exists() && Passes.underway(run.state());
  }

  /** Whether the run's deletion has begun, and was cut short. */
  public boolean isUnfinished(String id) {
    return RunStore.isId(id) && note(id).filter(note -> !note.cleaned()).isPresent();
  }

  /** Whether a cleanup is owed: the first, one for what a task wrote late, or the last. */
  public boolean needsCleanup(String id) {
    return note(id).filter(note -> !note.cleaned() || isOld(note)).isPresent()
        || !store.list("runs/" + id).isEmpty();
  }

  /** Records that a cleanup which began after the deletion has ended. */
  public void cleaned(String id) {
    Note note = note(id).orElse(null);
    if (note != null && isOld(note)) {
      store.delete(key(id));
    } else if (note != null && !note.cleaned()) {
      store.put(key(id), Json.encode(new Note(note.at(), true)));
    }
  }

  private boolean isOld(Note note) {
    return note.at().plus(STRAGGLERS).isBefore(clock.instant());
  }

  private Optional<Note> note(String id) {
    return store.get(key(id)).map(bytes -> Json.decode(bytes, Note.class, key(id)));
  }

  private static String key(String id) {
    return RunStore.DELETED + "/" + id;
  }
}
