package org.curbcut.core.store;

import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * Keeps blobs that no run names yet. Store the run through {@link #store}, and then close the hold.
 * Thread-safe.
 */
public final class Hold implements AutoCloseable {
  private final Lease lease;
  private final HoldingStore holding;

  public Hold(ObjectStore store) {
    this.lease = new Lease(store, Lease.Kind.HOLD);
    this.holding = new HoldingStore(store, lease);
  }

  /** The store. Each blob that is put or looked for through it stays while the hold is open. */
  public ObjectStore store() {
    return holding;
  }

  public Set<String> hashes() {
    return holding.hashes();
  }

  /** Keeps a run from being pruned for its age, for a command that has yet to write its files. */
  public void keepRun(String run) {
    holding.put(runNote(lease.id(), run), Lease.EMPTY);
  }

  /** Whether a living process has asked to {@link #keepRun}. */
  public static boolean keepsRun(ObjectStore store, String run, Instant now) {
    return Lease.Kind.HOLD.ids(store).stream()
        .anyMatch(
            id -> store.exists(runNote(id, run)) && Lease.isAlive(store, Lease.Kind.HOLD, id, now));
  }

  private static String runNote(String id, String run) {
    return Lease.notes(id) + "/run-" + run;
  }

  /** The blobs of all living processes' holds. {@code now} is by the store's clock. */
  public static List<String> allHashes(ObjectStore store, Instant now) {
    return Lease.Kind.HOLD.ids(store).stream()
        .filter(id -> Lease.isAlive(store, Lease.Kind.HOLD, id, now))
        .flatMap(id -> HoldingStore.hashesOf(store, id))
        .toList();
  }

  @Override
  public void close() {
    lease.close();
  }
}
