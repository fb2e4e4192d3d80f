package org.curbcut.server.api;

import java.time.Clock;
import java.time.Duration;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.prune.Age;
import org.curbcut.dispatcher.prune.Pruned;
import org.curbcut.dispatcher.prune.Pruner;
import org.jspecify.annotations.Nullable;

/** Deletes runs and prunes the store for the API's callers. */
public final class PruneService {
  /** The body of {@code POST /v1/prune}. */
  public record Request(@Nullable String olderThan, boolean dryRun) {}

  private final ObjectStore store;
  private final RunService runs;
  private final Pruner pruner;

  PruneService(ObjectStore store, RunService runs, Settings settings) {
    this.store = store;
    this.runs = runs;
    this.pruner = new Pruner(store, settings, Clock.systemUTC());
  }

  void delete(String id) {
    RunStore run = pruner.isDeleting(id) ? new RunStore(store, id) : runs.find(id);
    runs.endIfOver(run);
    try {
      RunService.conflicting(() -> pruner.delete(run));
    } finally {
      runs.forget(id);
    }
  }

  Pruned prune(Request request) {
    String written = request.olderThan();
    Duration age = written == null ? null : Age.parse("older_than", written);
    try {
      Pruned pruned = pruner.prune(age, request.dryRun());
      if (!request.dryRun()) {
        pruned.runs().forEach(runs::forget);
      }
      return pruned;
    } catch (InputException unreadable) {
      throw new HttpRefusal(409, String.valueOf(unreadable.getMessage()));
    }
  }

  void finishDeletions() {
    pruner.finishDeletions();
  }
}
