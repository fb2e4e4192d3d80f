package org.curbcut.dispatcher.prune;

import java.util.Collection;
import org.curbcut.core.store.ObjectStore;

/** A number of stored objects or files, and their size. */
public record Amount(long objects, long bytes) {
  public static final Amount NONE = new Amount(0, 0);

  static Amount of(Collection<ObjectStore.Entry> entries) {
    return new Amount(entries.size(), entries.stream().mapToLong(ObjectStore.Entry::size).sum());
  }

  public Amount plus(Amount other) {
    return new Amount(objects + other.objects, bytes + other.bytes);
  }
}
