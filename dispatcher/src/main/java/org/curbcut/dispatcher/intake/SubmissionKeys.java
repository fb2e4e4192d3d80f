package org.curbcut.dispatcher.intake;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.Deletions;

/** Remembers the run of each submitted key, so that a request that is repeated is paid for once. */
public final class SubmissionKeys {
  private static final Duration BEING_STORED = Duration.ofMinutes(30);

  private record Entry(String run, Instant at) {}

  private final ObjectStore store;

  public SubmissionKeys(ObjectStore store) {
    this.store = store;
  }

  /** The run that this key has made, or else {@code fresh}, which it stands for from now on. */
  public String runOf(String key, String fresh) {
    String name = "submissions/" + Hashes.of(key) + ".json";
    byte[] entry = Json.encode(new Entry(fresh, Instant.now()));
    if (store.putIfAbsent(name, entry)) {
      return fresh;
    }
    Entry earlier = Json.decode(store.get(name).orElse(entry), Entry.class, name);
    // Another dispatcher may still be storing that run.
    boolean recent = earlier.at().plus(BEING_STORED).isAfter(Instant.now());
    if (new RunStore(store, earlier.run()).exists()
        || (recent && !new Deletions(store, Clock.systemUTC()).isRecent(earlier.run()))) {
      return earlier.run();
    }
    store.put(name, entry);
    return fresh;
  }
}
