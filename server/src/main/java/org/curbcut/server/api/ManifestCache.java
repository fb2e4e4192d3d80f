package org.curbcut.server.api;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.curbcut.core.review.Reviews;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.report.Results;

/**
 * What the API makes of runs' manifests. They never change, and reading the largest takes half of a
 * small heap, so requests share what was read and large ones are read in turn.
 */
public final class ManifestCache {
  private static final int LARGE_BYTES = 1024 * 1024;
  private static final Duration KEPT = Duration.ofMinutes(1);

  private final ObjectStore store;
  private final LoadingCache<String, RunListing> listings =
      Caffeine.newBuilder().maximumSize(10_000).build(id -> read(id, RunListing::of));
  private final LoadingCache<String, Results> results = briefly(Results::new);
  private final LoadingCache<String, Map<String, String>> names =
      briefly(
          run ->
              run.manifest().pages().stream()
                  .collect(Collectors.toMap(Manifest.Page::id, Manifest.Page::name)));

  public ManifestCache(ObjectStore store) {
    this.store = store;
  }

  RunListing listing(RunStore run) {
    return listings.get(run.id());
  }

  Results results(RunStore run) {
    return results.get(run.id());
  }

  Reviews reviews(RunStore run) {
    return read(run.id(), known -> new Reviews(store, known.manifest()));
  }

  /** By the pages' ids. */
  Map<String, String> pageNames(RunStore run) {
    return names.get(run.id());
  }

  /** Does work that holds a large manifest, while no other does. */
  synchronized <T> T inTurn(Supplier<T> work) {
    return work.get();
  }

  private <T> LoadingCache<String, T> briefly(Function<RunStore, T> view) {
    return Caffeine.newBuilder().softValues().expireAfterAccess(KEPT).build(id -> read(id, view));
  }

  private <T> T read(String id, Function<RunStore, T> view) {
    RunStore run = new RunStore(store, id);
    return store.size("runs/" + id + "/manifest.json").orElse(0L) > LARGE_BYTES
        ? inTurn(() -> view.apply(run))
        : view.apply(run);
  }
}
