package org.curbcut.core.store;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.curbcut.core.Prefetch;

/** The blobs that the API's callers have sent or asked for, and have yet to name in a run. */
public final class Uploads {
  private static final String FOLDER = "uploads";
  private static final Duration KEPT = Duration.ofHours(1);

  private final ObjectStore store;

  public Uploads(ObjectStore store) {
    this.store = store;
  }

  /** Keeps the blob for an hour. Call it before looking for the blob or storing it. */
  public void keep(String hash) {
    store.put(FOLDER + "/" + hash, Lease.EMPTY);
    CleanupLease.report(store, List.of(hash));
  }

  /** For blobs that a stored run names, and that are to go when it does. */
  public void release(Set<String> hashes) {
    delete(store.list(FOLDER).stream().filter(hashes::contains));
  }

  private void delete(Stream<String> hashes) {
    Prefetch.each(hashes, hash -> store.delete(FOLDER + "/" + hash));
  }

  /** The hashes whose hour is not over. {@code now} is by the store's clock. */
  public List<String> kept(Instant now) {
    return hashes(since -> since.plus(KEPT).isAfter(now));
  }

  public void releaseExpired(Instant now) {
    delete(hashes(since -> !since.plus(KEPT).isAfter(now)).stream());
  }

  private List<String> hashes(Predicate<Instant> since) {
    List<String> hashes = new ArrayList<>();
    store.walk(
        FOLDER,
        pin -> {
          if (since.test(pin.modified())) {
            hashes.add(pin.name());
          }
        });
    return hashes;
  }
}
