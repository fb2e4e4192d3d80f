package org.curbcut.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;

/** The store of a {@link Hold}. It pins each blob once, among the notes of the lease. */
final class HoldingStore extends PinningStore {
  private final ObjectStore store;
  private final Lease lease;
  private final Set<String> held = ConcurrentHashMap.newKeySet();

  HoldingStore(ObjectStore store, Lease lease) {
    super(store, pins(lease.id()));
    this.store = store;
    this.lease = lease;
  }

  @Override
  void pin(String hash) {
    if (!held.contains(hash)) {
      super.pin(hash);
      held.add(hash);
    }
  }

  /** One object pins them all. */
  void pinAll(Stream<String> hashes) {
    List<String> fresh = hashes.filter(hash -> !held.contains(hash)).toList();
    if (!fresh.isEmpty()) {
      store.put(
          pins(lease.id()) + "/" + UUID.randomUUID(), String.join("\n", fresh).getBytes(UTF_8));
      CleanupLease.report(store, fresh);
      held.addAll(fresh);
    }
  }

  @Override
  public void put(String key, byte[] content) {
    // Without its lease, a run could name blobs that are gone.
    if (key.startsWith("runs/")) {
      lease.confirm();
    }
    super.put(key, content);
  }

  Set<String> hashes() {
    return Set.copyOf(held);
  }

  /** The blobs that the hold with this lease has pinned. */
  static Stream<String> hashesOf(ObjectStore store, String id) {
    return store.list(pins(id)).stream()
        .flatMap(
            name ->
                Hashes.isHash(name)
                    ? Stream.of(name)
                    : Hashes.within(store.get(pins(id) + "/" + name).orElse(Lease.EMPTY)).stream());
  }

  private static String pins(String id) {
    return Lease.notes(id) + "/pins";
  }
}
