package org.curbcut.probes.rule;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.Tab;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.row.Failure;
import org.curbcut.core.run.Engines;
import org.curbcut.core.store.ObjectStore;

/** Probe output, gathered once and kept in the store under {@code evidence/}. Thread-safe. */
public final class Evidence {
  private static final int MAX_ITEMS_IN_MEMORY = 50_000;

  private final ObjectStore store;
  private final Cache<String, Observation> recent =
      Caffeine.newBuilder()
          .maximumWeight(MAX_ITEMS_IN_MEMORY)
          .<String, Observation>weigher((key, observation) -> 50 + observation.items().size())
          .build();
  private final Map<String, CountDownLatch> underway = new ConcurrentHashMap<>();

  public Evidence(ObjectStore store) {
    this.store = store;
  }

  /** Runs a probe, and adds crops and a word on what the page lacked or tried. */
  public static Observation gather(Probe probe, Tab tab) {
    return new Visit(tab).run(probe);
  }

  /**
   * The stored output of a probe, else what {@code gather} gives. Of callers that ask at once, one
   * gathers and the others wait. If it fails, the next takes its turn: the failure may be the
   * caller's own, such as an interrupt.
   *
   * @param scope output with a gap is shared only within this, since the gap may be chance
   */
  public Observation get(
      String snapshot, String scope, Probe probe, Engines engines, Supplier<Observation> gather) {
    String key = key(snapshot, "", probe, engines);
    String scoped = key(snapshot, scope, probe, engines);
    while (true) {
      Observation known = recent.getIfPresent(scoped);
      if (known != null) {
        return known;
      }
      CountDownLatch mine = new CountDownLatch(1);
      CountDownLatch other = underway.putIfAbsent(key, mine);
      if (other != null) {
        await(other);
        continue;
      }
      try {
        byte[] stored =
            store
                .get(scoped)
                .or(() -> store.get(key))
                .orElseGet(
                    () -> {
                      Observation fresh = gather.get();
                      return put(fresh.gap() == null ? key : scoped, Json.encode(fresh));
                    });
        // Read back even when fresh, so that facts have the same types either way.
        Observation observation = Json.decode(stored, Observation.class, key);
        recent.put(scoped, observation);
        return observation;
      } finally {
        underway.remove(key);
        mine.countDown();
      }
    }
  }

  /** Of two nodes that raced, both go on with the evidence of the first. */
  private byte[] put(String key, byte[] content) {
    return store.putIfAbsent(key, content) ? content : store.get(key).orElse(content);
  }

  private static String key(String snapshot, String scope, Probe probe, Engines engines) {
    String conditions =
        Hashes.of(
            scope,
            String.valueOf(probe.version()),
            Tab.WIDTH + "x" + Tab.HEIGHT,
            engines.curbcut(),
            engines.chromium(),
            engines.axe());
    return "evidence/%s/%s-%s.json".formatted(snapshot, probe.name(), conditions.substring(0, 16));
  }

  private static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InspectionException(Failure.BROWSER, "Interrupted while waiting for a probe.", e);
    }
  }
}
