package org.curbcut.core.store;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.curbcut.core.Prefetch;
import org.curbcut.core.Waits;

/**
 * Both sides of the exchange between a cleanup and those who pin content while it runs. Each side
 * writes its own note before it reads the other's, so at least one sees the other. A group is all
 * content whose hashes start with the same two digits.
 */
public final class CleanupLease implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  private final ObjectStore store;
  private final Lease lease;

  /** Announces a cleanup. Whatever is pinned from now on is reported to it. */
  public CleanupLease(ObjectStore store) {
    this.store = store;
    this.lease = new Lease(store, Lease.Kind.CLEANUP);
  }

  public static String groupOf(String hash) {
    return hash.substring(0, 2);
  }

  /** The time by the store's clock. */
  public Instant now() {
    return Lease.now(store, lease.id());
  }

  /** Ends the holds and cleanups of dead processes. */
  public void endDeadLeases() {
    Lease.endDead(store, now());
  }

  /**
   * Keeps others out of a group while {@code removal} runs. That is given the hashes that have been
   * pinned since the cleanup began.
   */
  public void inGroup(String group, Consumer<Set<String>> removal) {
    store.put(busy(lease.id(), group), Lease.EMPTY);
    Set<String> spared = Set.copyOf(store.list(spared(lease.id(), group)));
    lease.confirm();
    removal.accept(spared);
    store.delete(busy(lease.id(), group));
  }

  /** Call it before each removal. It throws if others have given up waiting for this cleanup. */
  public void check() {
    lease.confirmIfStale();
  }

  /** Tells every cleanup of pins that are stored. On return, none will remove that content. */
  static void report(ObjectStore store, List<String> hashes) {
    for (String id : Lease.Kind.CLEANUP.ids(store)) {
      Prefetch.each(hashes.stream(), hash -> report(store, id, hash));
    }
  }

  private static void report(ObjectStore store, String id, String hash) {
    String group = groupOf(hash);
    var unused = store.putIfAbsent(spared(id, group) + "/" + hash, Lease.EMPTY);
    while (store.exists(busy(id, group))) {
      if (Lease.isAlive(store, Lease.Kind.CLEANUP, id, Lease.now(store, id))) {
        Waits.sleep(POLL);
      } else {
        Lease.end(store, Lease.Kind.CLEANUP, id);
      }
    }
  }

  private static String busy(String id, String group) {
    return Lease.notes(id) + "/busy-" + group;
  }

  private static String spared(String id, String group) {
    return Lease.notes(id) + "/spared/" + group;
  }

  @Override
  public void close() {
    lease.close();
  }
}
