package org.curbcut.browser;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.curbcut.core.store.Blobs;

/** The files that tabs were served last. Other windows and pages of a site ask for the same. */
final class RecentBlobs {
  private static final int MAX_BYTES = 48 * 1024 * 1024;

  /** An entry takes memory even if its file is empty. */
  private static final int ENTRY_BYTES = 256;

  private record Key(Blobs blobs, String hash) {}

  private static final Cache<Key, byte[]> CACHE =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_BYTES)
          .<Key, byte[]>weigher((key, bytes) -> ENTRY_BYTES + bytes.length)
          .build();

  private RecentBlobs() {}

  /** As {@link Blobs#get}, but the bytes are shared and must not be changed. */
  static byte[] get(Blobs blobs, String hash) {
    Key key = new Key(blobs, hash);
    byte[] bytes = CACHE.getIfPresent(key);
    if (bytes == null) {
      // A loader would hold a lock while it reads, and a slow store would then delay other files.
      bytes = blobs.get(hash);
      CACHE.put(key, bytes);
    }
    return bytes;
  }
}
