package org.curbcut.core.store;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps blobs that no run names yet. Store the run through {@link #store}, and then close the hold.
 * Thread-safe.
 */
public final class Hold implements AutoCloseable {
  private final Lease lease;
  private final ObjectStore holding;
  private final Set<String> held = ConcurrentHashMap.newKeySet();

  public Hold(ObjectStore store) {
    Lease own = new Lease(store, Lease.Kind.HOLD);
    this.lease = own;
    this.holding =
        new PinningStore(store, pins(own.id())) {
          @Override
          void pin(String hash) {
            if (!held.contains(hash)) {
              super.pin(hash);
              held.add(hash);
            }
          }

          @Override
          public void put(String key, byte[] content) {
            // Without its lease, a run could name blobs that are gone.
            if (key.startsWith("runs/")) {
              own.confirm();
            }
            super.put(key, content);
          }
        };
  }

  /** The store. Each blob that is put or looked for through it stays while the hold is open. */
  public ObjectStore store() {
    return holding;
  }

  public Set<String> hashes() {
    return Set.copyOf(held);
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
        .flatMap(id -> store.list(pins(id)).stream())
        .toList();
  }

  private static String pins(String id) {
    return Lease.notes(id) + "/pins";
  }

  @Override
  public void close() {
    lease.close();
  }
}
