package org.curbcut.core.page;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.core.store.Blobs;

/**
 * The pages that are compared with one another.
 *
 * @param members each as if it stood alone, since it cannot hold the hash of this record
 */
public record Site(List<Snapshot> members) {

  /** Stores the site of these pages, and gives each as a member of it, under the same key. */
  public static <K> Map<K, Snapshot> join(Map<K, Snapshot> alone, Blobs blobs) {
    String site = blobs.putRecord(new Site(List.copyOf(alone.values())));
    Map<K, Snapshot> members = new HashMap<>();
    alone.forEach((key, page) -> members.put(key, page.in(site)));
    return members;
  }
}
