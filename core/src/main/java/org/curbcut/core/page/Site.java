package org.curbcut.core.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.core.store.Blobs;
import org.jspecify.annotations.Nullable;

/**
 * The pages that are compared with one another.
 *
 * @param members each as if it stood alone, since it cannot hold the hash of this record
 * @param survey null unless the site was crawled or sampled
 */
public record Site(
    List<Snapshot> members, @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Survey survey) {
  public Site(List<Snapshot> members) {
    this(members, null);
  }

  /** Stores the site of these pages, and gives each as a member of it, under the same key. */
  public static <K> Map<K, Snapshot> join(Map<K, Snapshot> alone, Blobs blobs) {
    return join(alone, null, blobs);
  }

  /** As above, with how the pages were chosen. */
  public static <K> Map<K, Snapshot> join(
      Map<K, Snapshot> alone, @Nullable Survey survey, Blobs blobs) {
    String site = blobs.putRecord(new Site(List.copyOf(alone.values()), survey));
    Map<K, Snapshot> members = new HashMap<>();
    alone.forEach((key, page) -> members.put(key, page.in(site)));
    return members;
  }
}
