package org.curbcut.probes.explore;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Optional;
import org.curbcut.core.Hashes;

/**
 * What trials have shown, by site, so that a template's controls are tried on one of its pages.
 * Thread-safe. It lasts for one pass of one run, and forgetting only costs a trial.
 */
public final class SiteMemory {
  private static final int MAX_TRIALS = 20_000;

  private final Cache<String, Record> trials =
      Caffeine.newBuilder().maximumSize(MAX_TRIALS).build();

  /** {@code site} is equal for pages of one pass that have the same files. */
  public View of(String site) {
    return new View(site);
  }

  /** One site's part of the memory. A key must hold all that the trial's outcome depends on. */
  public final class View {
    private final String site;

    private View(String site) {
      this.site = site;
    }

    public <T extends Record> Optional<T> recall(Class<T> type, String key) {
      return Optional.ofNullable(trials.getIfPresent(Hashes.of(site, type.getName(), key)))
          .map(type::cast);
    }

    public void remember(String key, Record trial) {
      trials.put(Hashes.of(site, trial.getClass().getName(), key), trial);
    }
  }
}
