package org.curbcut.dispatcher.prune;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.curbcut.core.store.ForwardingStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.StoreException;

/** One process's view of a store. Before a chosen call, it stands still while something happens. */
final class PausingStore extends ForwardingStore {
  private final Predicate<String> point;
  private final Runnable meanwhile;
  private boolean paused;
  private volatile boolean dead;

  /** {@code point} is shown each call, such as "delete blobs/ab/abc", until it accepts one. */
  PausingStore(ObjectStore store, Predicate<String> point, Runnable meanwhile) {
    super(store);
    this.point = point;
    this.meanwhile = meanwhile;
  }

  /** Accepts the call with this number, counted from 1. */
  static Predicate<String> call(int number) {
    AtomicInteger calls = new AtomicInteger();
    return any -> calls.incrementAndGet() == number;
  }

  synchronized boolean hasPaused() {
    return paused;
  }

  /** Lets no more calls through, so that the process cannot clean up after itself. */
  void kill() {
    dead = true;
  }

  private synchronized String before(String action, String key) {
    if (!paused && point.test(action + " " + key)) {
      paused = true;
      meanwhile.run();
    }
    if (dead) {
      throw new StoreException(action, key, location(), new IOException("killed"));
    }
    return key;
  }

  @Override
  public void put(String key, byte[] content) {
    super.put(before("put", key), content);
  }

  @Override
  public boolean putIfAbsent(String key, byte[] content) {
    return super.putIfAbsent(before("putIfAbsent", key), content);
  }

  @Override
  public Optional<byte[]> get(String key) {
    return super.get(before("get", key));
  }

  @Override
  public boolean exists(String key) {
    return super.exists(before("exists", key));
  }

  @Override
  public List<String> list(String folder) {
    return super.list(before("list", folder));
  }

  @Override
  public void walk(String folder, Consumer<Entry> each) {
    super.walk(before("walk", folder), each);
  }

  @Override
  public void delete(String key) {
    super.delete(before("delete", key));
  }

  @Override
  public void deleteFolder(String folder) {
    super.deleteFolder(before("deleteFolder", folder));
  }
}
