package org.curbcut.worker;

import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import org.curbcut.core.Json;
import org.curbcut.core.Threads;
import org.curbcut.core.store.ObjectStore;
import org.jspecify.annotations.Nullable;

/**
 * Shows in the store that this worker lives, and tells whether another does. Silence is measured in
 * our own stored beats, so neither a wrong clock nor a store that takes no writes kills anyone.
 */
final class Heartbeat {
  static final Duration USUAL = Duration.ofSeconds(2);
  private static final int BEATS_OF_SILENCE = 6;

  enum Pulse {
    ALIVE,
    /** It stopped in good order. */
    LEFT,
    DEAD
  }

  private record Beat(long number) {}

  /** Another worker's beat, and what ours was when we first saw it. */
  private record Seen(long theirs, long ours) {}

  private final ObjectStore store;
  private final Duration interval;
  private final String id = UUID.randomUUID().toString();
  private final Map<String, Seen> others = new ConcurrentHashMap<>();
  private @Nullable ScheduledExecutorService timer;
  private volatile long beats;
  private boolean left;

  Heartbeat(ObjectStore store, Duration interval) {
    this.store = store;
    this.interval = interval;
  }

  Duration interval() {
    return interval;
  }

  /** This worker's name in claims. It is not given before the first beat is stored. */
  String id() {
    if (beats == 0) {
      start();
    }
    return id;
  }

  private synchronized void start() {
    if (timer == null) {
      beat();
      timer = Threads.every(interval, "heartbeat", this::beat);
    }
  }

  private synchronized void beat() {
    if (!left) {
      long next = beats + 1;
      store.put(key(id), Json.encode(new Beat(next)));
      beats = next;
    }
  }

  Pulse of(String worker) {
    long before = beats;
    byte[] stored = store.get(key(worker)).orElse(null);
    if (stored == null) {
      return Pulse.LEFT;
    }
    long theirs = Json.decode(stored, Beat.class, key(worker)).number();
    Seen seen =
        others.merge(
            worker, new Seen(theirs, beats), (old, fresh) -> old.theirs() == theirs ? old : fresh);
    return before - seen.ours() >= BEATS_OF_SILENCE ? Pulse.DEAD : Pulse.ALIVE;
  }

  /** Frees all of this worker's claims, with no blame on their tasks. */
  synchronized void leave() {
    left = true;
    if (timer != null) {
      timer.shutdown();
      store.delete(key(id));
    }
  }

  private static String key(String worker) {
    return "workers/" + worker + ".json";
  }
}
