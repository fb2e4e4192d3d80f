package org.curbcut.dispatcher.intake;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.Prefetch;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;

/** Remembers the run of each submitted key, so that a request that is repeated is paid for once. */
public final class SubmissionKeys {
  private static final String FOLDER = "submissions";
  private static final Duration BEING_STORED = Duration.ofMinutes(30);

  private record Entry(String run, Instant at) {}

  private final ObjectStore store;

  public SubmissionKeys(ObjectStore store) {
    this.store = store;
  }

  /** The run that this key has made, or else {@code fresh}, which it stands for from now on. */
  public String runOf(String key, String fresh) {
    String name = FOLDER + "/" + Hashes.of(key) + ".json";
    byte[] entry = Json.encode(new Entry(fresh, Instant.now()));
    if (store.putIfAbsent(name, entry)) {
      return fresh;
    }
    Entry earlier = Json.decode(store.get(name).orElse(entry), Entry.class, name);
    if (stands(earlier)) {
      return earlier.run();
    }
    store.put(name, entry);
    return fresh;
  }

  private boolean stands(Entry entry) {
    RunStore run = new RunStore(store, entry.run());
    // Another dispatcher may still be storing that run.
    boolean recent = entry.at().plus(BEING_STORED).isAfter(Instant.now());
    return run.exists() || (recent && !run.isDeleted());
  }

  /** The stored keys of these runs, and those of runs that are gone. */
  public List<ObjectStore.Entry> unused(Set<String> going) {
    List<ObjectStore.Entry> all = new ArrayList<>();
    store.walk(FOLDER, all::add);
    return Prefetch.map(
            all,
            stored ->
                store
                    .get(stored.key())
                    .map(bytes -> Json.decode(bytes, Entry.class, stored.key()))
                    .filter(entry -> going.contains(entry.run()) || !stands(entry))
                    .map(entry -> stored))
        .flatMap(Optional::stream)
        .toList();
  }
}
