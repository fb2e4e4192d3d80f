package org.curbcut.core.store;

import java.util.List;
import java.util.Optional;
import org.curbcut.core.Settings;

/**
 * Named byte arrays. Keys are segments of letters, digits, dots, dashes and underscores, joined by
 * slashes. A reader sees a whole object or none. Safe for use by many threads and processes; every
 * method throws {@link StoreException} when the store fails.
 */
public interface ObjectStore {
  void put(String key, byte[] content);

  /** Stores the object unless the key is taken. Of racing writers, exactly one gets true. */
  boolean putIfAbsent(String key, byte[] content);

  Optional<byte[]> get(String key);

  boolean exists(String key);

  /** The length of an object in bytes; empty if there is none. */
  default Optional<Long> size(String key) {
    return get(key).map(content -> (long) content.length);
  }

  /** The sorted names of the objects and folders directly below {@code folder}. */
  List<String> list(String folder);

  /** Removes an object, if it is there. */
  default void delete(String key) {
    throw new UnsupportedOperationException(location() + " cannot delete");
  }

  /** Removes every object below {@code folder}, one by one. */
  default void deleteFolder(String folder) {
    throw new UnsupportedOperationException(location() + " cannot delete");
  }

  /** Where the objects are, in words for the user. */
  String location();

  /** The store that the settings ask for: an S3 server if one is named, else a folder. */
  static ObjectStore open(Settings settings) {
    return settings.s3().isPresent()
        ? S3Store.connect(settings)
        : new FolderStore(settings.home().resolve("store"));
  }
}
