package org.curbcut.core.store;

import java.util.List;
import java.util.Optional;

/**
 * Pins each blob before it says whether that exists, so the answer stays true. {@link Blobs} asks
 * before it writes, so new blobs are pinned too.
 */
class PinningStore extends ForwardingStore {
  private final ObjectStore store;
  private final String pins;

  /** {@code pins} is the folder that gets an empty object for each blob, named by its hash. */
  PinningStore(ObjectStore store, String pins) {
    super(store);
    this.store = store;
    this.pins = pins;
  }

  void pin(String hash) {
    var unused = store.putIfAbsent(pins + "/" + hash, Lease.EMPTY);
    CleanupLease.report(store, List.of(hash));
  }

  private String pinned(String key) {
    if (key.startsWith(Blobs.FOLDER + "/")) {
      pin(key.substring(key.lastIndexOf('/') + 1));
    }
    return key;
  }

  @Override
  public boolean exists(String key) {
    return super.exists(pinned(key));
  }

  @Override
  public Optional<Long> size(String key) {
    return super.size(pinned(key));
  }
}
