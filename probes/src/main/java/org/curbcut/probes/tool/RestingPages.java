package org.curbcut.probes.tool;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.curbcut.browser.Tab;
import org.curbcut.probes.rule.Visit;
import org.jspecify.annotations.Nullable;

/** The untouched loads that probes glance at, one for each page in progress. Thread-safe. */
final class RestingPages {
  private static final int MAX_OPEN = 20;
  private static final Duration IDLE = Duration.ofSeconds(10);

  private final Cache<String, Place> places =
      Caffeine.newBuilder()
          .expireAfterAccess(IDLE)
          .scheduler(Scheduler.systemScheduler())
          .<String, Place>removalListener((key, place, cause) -> requireNonNull(place).retire())
          .build();

  /** Lends the page under a key to one caller at a time. {@code load} gives it if need be. */
  <T> T use(String key, Supplier<Tab> load, Function<Visit, T> work) {
    Place place = places.get(key, unused -> new Place());
    // The cache's own size limit would keep pages that were used often, and drop those just begun.
    int excess = (int) places.estimatedSize() - MAX_OPEN;
    if (excess > 0) {
      places.invalidateAll(
          places.policy().expireAfterAccess().orElseThrow().oldest(excess).keySet());
    }
    return place.use(load, work);
  }

  boolean has(String key) {
    return places.asMap().containsKey(key);
  }

  /** Closes a page now, so that the next load can have its window. */
  void drop(String key) {
    Place place = places.asMap().remove(key);
    if (place != null) {
      place.retire();
    }
  }

  private static final class Place {
    private @Nullable Visit visit;
    private boolean retired;

    synchronized <T> T use(Supplier<Tab> load, Function<Visit, T> work) {
      boolean sound = false;
      try {
        if (visit == null) {
          visit = new Visit(load.get().rest());
        }
        T seen = work.apply(visit);
        sound = true;
        return seen;
      } finally {
        if (retired || !sound) {
          empty();
        }
      }
    }

    synchronized void retire() {
      retired = true;
      empty();
    }

    private void empty() {
      if (visit != null) {
        visit.close();
        visit = null;
      }
    }
  }
}
