package org.curbcut.server.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.InputException;
import org.curbcut.core.Prefetch;
import org.curbcut.core.page.Site;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.store.Blobs;
import org.jspecify.annotations.Nullable;

/**
 * Looks for all the blobs that stored pages need, each once. Through a hold, that also keeps them.
 * Thread-safe.
 */
final class PageBlobs {
  private final Blobs blobs;
  private final Map<String, Long> sizes = new ConcurrentHashMap<>();
  private final Set<String> followed = ConcurrentHashMap.newKeySet();

  PageBlobs(Blobs blobs) {
    this.blobs = blobs;
  }

  /**
   * The length of a blob.
   *
   * @throws InputException if it is not stored
   */
  long size(@Nullable String hash) {
    if (hash == null || !Hashes.isHash(hash)) {
      throw new InputException("'" + hash + "' is not a SHA-256 hash in lower-case hex.");
    }
    Long size = sizes.computeIfAbsent(hash, known -> blobs.size(known).orElse(null));
    if (size == null) {
      throw new InputException("The blob " + hash + RunSubmission.MISSING_BLOB);
    }
    return size;
  }

  /** As {@link #size}, for a caller that needs only the check. Returns the hash. */
  String require(@Nullable String hash) {
    var unused = size(hash);
    return requireNonNull(hash);
  }

  /** Requires the page's document and files, and those of the other members of its site. */
  void requireAll(Snapshot page) {
    requireOwn(page);
    String site = page.site();
    if (site != null && followed.add(require(site))) {
      List<Snapshot> members = blobs.getRecord(site, Site.class).members();
      if (members == null || members.stream().anyMatch(Objects::isNull)) {
        throw new InputException("The blob " + site + " is no site.");
      }
      Prefetch.each(members.stream(), this::requireOwn);
    }
  }

  private void requireOwn(Snapshot page) {
    require(page.document());
    if (followed.add(require(page.assets()))) {
      JsonNode record = blobs.getRecord(page.assets(), JsonNode.class);
      // An index has its blobs as the values of one map, and a recording as its answers' bodies.
      Stream<JsonNode> files =
          page.address() == null
              ? record.path("files").valueStream()
              : Stream.concat(
                      Stream.of(record.path("answers"), record.path("allowed")),
                      record.path("later").valueStream())
                  .flatMap(JsonNode::valueStream)
                  .map(answer -> answer.path("body"));
      List<String> hashes = files.map(JsonNode::asText).toList();
      blobs.expect(hashes.stream().filter(Hashes::isHash));
      Prefetch.each(hashes.stream(), this::require);
    }
  }
}
