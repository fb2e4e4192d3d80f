package org.curbcut.dispatcher.prune;

import java.io.IOException;
import java.util.Set;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.store.ObjectStore;

/**
 * The hashes that stored objects mention. Anything with the form of a hash counts, so a record that
 * gains a field needs no change here, and a mistake keeps too much rather than too little.
 */
final class Mentions {
  private Mentions() {}

  /** Those of a pin or a record; none if it has gone. */
  static Set<String> of(ObjectStore store, ObjectStore.Entry entry) {
    if (Hashes.isHash(entry.name())) {
      return Set.of(entry.name());
    }
    return entry.name().endsWith(".json")
        ? store.get(entry.key()).map(record -> in(record, entry.key())).orElse(Set.of())
        : Set.of();
  }

  /**
   * Those of a record.
   *
   * @throws InputException if it is damaged or of a newer format, and so may name others
   */
  static Set<String> in(byte[] record, String origin) {
    var unused = read(record, Format.class, origin);
    return Hashes.within(record);
  }

  /** A record's format, and some of its other fields. */
  interface Versioned {
    int format();
  }

  private record Format(int format) implements Versioned {}

  /** As {@link Json#decode}, but what {@code type} lacks is skipped, and takes no memory. */
  static <T extends Versioned> T read(byte[] record, Class<T> type, String origin) {
    try {
      T read = Json.MAPPER.readValue(record, type);
      return read != null && read.format() >= 1 && read.format() <= Json.FORMAT
          ? read
          : Json.decode(record, type, origin);
    } catch (IOException damaged) {
      // It says what is wrong.
      return Json.decode(record, type, origin);
    }
  }
}
