package org.curbcut.core.review;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.Prefetch;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.store.ObjectStore;

/** The decisions on one site. They are only ever added, and no row is changed by them. */
public final class Reviews {
  private final ObjectStore store;
  private final String folder;

  public Reviews(ObjectStore store, Manifest manifest) {
    this.store = store;
    this.folder = "reviews/" + Hashes.of(siteOf(manifest)).substring(0, 32);
  }

  /** What runs of one site have in common: its origin, or the files that the user named. */
  public static String siteOf(Manifest manifest) {
    String origin = Addresses.origin(manifest.pages().get(0).name());
    return origin.isEmpty()
        ? manifest.source().replaceFirst("^\\./", "").replaceFirst("/+$", "")
        : origin;
  }

  public void add(Decision decision) {
    int number = store.list(folder).size();
    while (!store.putIfAbsent(
        String.format(Locale.ROOT, "%s/%09d.json", folder, number), Json.encode(decision))) {
      number++;
    }
  }

  /** Oldest first. */
  public List<Decision> all() {
    return Prefetch.map(
            store.list(folder),
            name ->
                store
                    .get(folder + "/" + name)
                    .map(bytes -> Json.decode(bytes, Decision.class, folder + "/" + name)))
        .flatMap(Optional::stream)
        .toList();
  }
}
