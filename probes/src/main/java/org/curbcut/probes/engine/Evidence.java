package org.curbcut.probes.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Untested;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.run.Engines;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;

/**
 * Records and probes' output, kept in the store under {@code evidence/}. The key holds all that can
 * change them: the page with its files, site and display, the code and the engines. Thread-safe.
 */
final class Evidence {
  private static final int MAX_ITEMS_IN_MEMORY = 50_000;

  private final ObjectStore store;
  private final String code;
  private final Cache<String, Observation> recent =
      Caffeine.newBuilder()
          .maximumWeight(MAX_ITEMS_IN_MEMORY)
          .<String, Observation>weigher((key, observation) -> 50 + observation.items().size())
          .build();

  Evidence(ObjectStore store, String code) {
    this.store = store;
    this.code = code;
  }

  /** Output with a gap is shared only within {@code scope}, since the gap may be chance. */
  OfPage of(String snapshot, String scope, Engines engines) {
    return new OfPage(
        snapshot, scope.split("/", 2)[0], conditions("", engines), conditions(scope, engines));
  }

  private String conditions(String scope, Engines engines) {
    return Hashes.of(scope, code, engines.curbcut(), engines.chromium(), engines.axe())
        .substring(0, 16);
  }

  /** The evidence about one page. */
  final class OfPage {
    private final String snapshot;
    private final String run;
    private final String lasting;
    private final String scoped;

    private OfPage(String snapshot, String run, String lasting, String scoped) {
      this.run = run;
      this.snapshot = snapshot;
      this.lasting = lasting;
      this.scoped = scoped;
    }

    Optional<Observation> output(String probe) {
      String key = key(probe, scoped);
      return Optional.ofNullable(recent.getIfPresent(key))
          .or(
              () ->
                  store
                      .get(key(probe, lasting))
                      .or(() -> store.get(key))
                      .map(stored -> keep(key, stored)));
    }

    /** Of two nodes that raced, both go on with the output of the first. */
    void putOutput(String probe, Observation seen) {
      String key = key(probe, seen.gap() == null ? lasting : scoped);
      byte[] content = Json.encode(seen);
      keep(key(probe, scoped), add(key, content) ? content : store.get(key).orElse(content));
    }

    /** Output is read back even when it is fresh, so that facts have the same types either way. */
    private Observation keep(String key, byte[] stored) {
      Observation seen = Json.decode(stored, Observation.class, key);
      recent.put(key, seen);
      return seen;
    }

    Optional<StoredPart> part(String name) {
      String key = key("record/" + name, lasting);
      return store.get(key).map(stored -> Json.decode(stored, StoredPart.class, key));
    }

    void putPart(String name, StoredPart part) {
      var unused = add(key("record/" + name, lasting), Json.encode(part));
    }

    /** A task can outlive its run, and its evidence may then name screenshots that are gone. */
    private boolean add(String key, byte[] content) {
      boolean added = store.putIfAbsent(key, content);
      if (added && RunStore.isId(run) && new RunStore(store, run).isDeleted()) {
        store.delete(key);
      }
      return added;
    }

    private String key(String name, String conditions) {
      return "evidence/%s/%s-%s.json".formatted(snapshot, name, conditions);
    }
  }

  /** A part of the record, with the requests that went unanswered while it was explored. */
  record StoredPart(JsonNode value, List<Untested> untested) {}
}
