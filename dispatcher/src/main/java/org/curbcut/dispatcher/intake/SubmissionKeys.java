package org.curbcut.dispatcher.intake;

import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;

/** Remembers the run of each submitted key, so that a request that is repeated is paid for once. */
public final class SubmissionKeys {
  private record Entry(String run) {}

  private final ObjectStore store;

  public SubmissionKeys(ObjectStore store) {
    this.store = store;
  }

  /** The run that this key has made, or else {@code fresh}, which it stands for from now on. */
  public String runOf(String key, String fresh) {
    String name = "submissions/" + Hashes.of(key) + ".json";
    byte[] entry = Json.encode(new Entry(fresh));
    if (store.putIfAbsent(name, entry)) {
      return fresh;
    }
    String earlier = Json.decode(store.get(name).orElse(entry), Entry.class, name).run();
    if (new RunStore(store, earlier).exists()) {
      return earlier;
    }
    // Its run was deleted, or was refused before it was stored.
    store.put(name, entry);
    return fresh;
  }
}
