package org.curbcut.core.page;

import java.text.Normalizer;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.curbcut.core.Hashes;

/**
 * The files under a root folder that a page may load. They are indexed by the hash of their path,
 * so a worker can answer a request but cannot list names.
 *
 * @param files blob hashes by path hash
 */
public record AssetIndex(Map<String, String> files) {
  /** Indexes blob hashes by their slash-separated path from the root. */
  public static AssetIndex of(Map<String, String> blobsByPath) {
    Map<String, String> files = new TreeMap<>();
    blobsByPath.forEach((path, blob) -> files.put(hash(path), blob));
    return new AssetIndex(files);
  }

  /** The blob at a decoded, normalised path from the root, with no leading slash. */
  public Optional<String> find(String path) {
    return Optional.ofNullable(files.get(hash(path)));
  }

  /** Some file systems store accents decomposed, while markup has them composed. */
  private static String hash(String path) {
    return Hashes.of(Normalizer.normalize(path, Normalizer.Form.NFC));
  }
}
