package org.curbcut.core.store;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Passes every call on to another store. A subclass overrides those that it adds to. */
public abstract class ForwardingStore implements ObjectStore {
  private final ObjectStore store;

  protected ForwardingStore(ObjectStore store) {
    this.store = store;
  }

  @Override
  public void put(String key, byte[] content) {
    store.put(key, content);
  }

  @Override
  public boolean putIfAbsent(String key, byte[] content) {
    return store.putIfAbsent(key, content);
  }

  @Override
  public Optional<byte[]> get(String key) {
    return store.get(key);
  }

  @Override
  public boolean exists(String key) {
    return store.exists(key);
  }

  @Override
  public Optional<Long> size(String key) {
    return store.size(key);
  }

  @Override
  public Optional<Instant> modified(String key) {
    return store.modified(key);
  }

  @Override
  public List<String> list(String folder) {
    return store.list(folder);
  }

  @Override
  public void walk(String folder, Consumer<Entry> each) {
    store.walk(folder, each);
  }

  @Override
  public void delete(String key) {
    store.delete(key);
  }

  @Override
  public void deleteFolder(String folder) {
    store.deleteFolder(folder);
  }

  @Override
  public void deleteDrafts(String folder) {
    store.deleteDrafts(folder);
  }

  @Override
  public String location() {
    return store.location();
  }
}
