package org.curbcut.dispatcher.prune;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Prefetch;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ObjectStore;

/**
 * What is stored under the hash of a page or site, and stays while that is used: its evidence, and
 * the pins of its screenshots or members. The folders are listed once, when a cleanup begins.
 */
final class PageFolders {
  private static final List<String> KINDS = List.of("evidence", Blobs.PINS);

  private final ObjectStore store;
  private final Map<String, Listing> listings = new HashMap<>();
  private final Map<String, List<String>> mentions = new ConcurrentHashMap<>();

  PageFolders(ObjectStore store) {
    this.store = store;
    for (String kind : KINDS) {
      store.walk(
          kind,
          entry -> {
            String owner = entry.key().split("/", 3)[1];
            if (Hashes.isHash(owner)) {
              listings.computeIfAbsent(owner, hash -> new Listing()).add(entry);
            }
          });
    }
  }

  /** By the hash that they are stored under. */
  Map<String, Listing> listings() {
    return listings;
  }

  /** The listings of those of these hashes that have folders. */
  Stream<Listing> listings(Collection<String> hashes) {
    return hashes.stream().flatMap(hash -> Stream.ofNullable(listings.get(hash)));
  }

  /** Adds the hashes to {@code used}, with all that their folders mention, and so on. */
  void addWithMentions(Collection<String> hashes, Set<String> used) {
    List<String> owners = add(hashes.stream(), used);
    while (!owners.isEmpty()) {
      owners = add(Prefetch.map(owners, this::mentionsOf).flatMap(List::stream), used);
    }
  }

  private List<String> add(Stream<String> hashes, Set<String> used) {
    return hashes.filter(used::add).filter(listings::containsKey).toList();
  }

  private List<String> mentionsOf(String owner) {
    List<String> known = mentions.get(owner);
    if (known == null) {
      Set<String> found = new HashSet<>();
      KINDS.forEach(
          kind -> store.walk(kind + "/" + owner, entry -> found.addAll(Mentions.of(store, entry))));
      known = List.copyOf(found);
      mentions.put(owner, known);
    }
    return known;
  }

  void delete(String owner) {
    KINDS.forEach(kind -> store.deleteFolder(kind + "/" + owner));
  }
}
