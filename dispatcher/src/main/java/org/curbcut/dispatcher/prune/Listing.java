package org.curbcut.dispatcher.prune;

import java.time.Instant;
import org.curbcut.core.Hashes;
import org.curbcut.core.store.ObjectStore;

/** The sum of some objects' listings. It changes when one is added, removed or written again. */
final class Listing {
  private long objects;
  private long bytes;
  private long fingerprint;
  private Instant newest = Instant.EPOCH;

  static Listing of(ObjectStore store, String folder) {
    Listing listing = new Listing();
    store.walk(folder, listing::add);
    return listing;
  }

  void add(ObjectStore.Entry entry) {
    objects++;
    bytes += entry.size();
    String hash =
        Hashes.of(
            entry.key(),
            Long.toString(entry.size()),
            Long.toString(entry.modified().toEpochMilli()));
    fingerprint += Long.parseUnsignedLong(hash, 0, 16, 16);
    if (entry.modified().isAfter(newest)) {
      newest = entry.modified();
    }
  }

  Amount amount() {
    return new Amount(objects, bytes);
  }

  long fingerprint() {
    return fingerprint;
  }

  Instant newest() {
    return newest;
  }
}
