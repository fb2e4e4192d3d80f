package org.curbcut.cli.api;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.curbcut.core.store.ObjectStore;

/** For tests of many objects, which would spend their time waiting for a disk. */
class MemoryStore implements ObjectStore {
  private final ConcurrentSkipListMap<String, byte[]> objects = new ConcurrentSkipListMap<>();

  @Override
  public void put(String key, byte[] content) {
    objects.put(key, content);
  }

  @Override
  public boolean putIfAbsent(String key, byte[] content) {
    return objects.putIfAbsent(key, content) == null;
  }

  @Override
  public Optional<byte[]> get(String key) {
    return Optional.ofNullable(objects.get(key));
  }

  @Override
  public boolean exists(String key) {
    return objects.containsKey(key);
  }

  @Override
  public Optional<Long> size(String key) {
    return Optional.ofNullable(objects.get(key)).map(content -> (long) content.length);
  }

  @Override
  public List<String> list(String folder) {
    return objects.subMap(folder + "/", folder + "0").keySet().stream()
        .map(key -> key.substring(folder.length() + 1).replaceAll("/.*", ""))
        .distinct()
        .toList();
  }

  @Override
  public void delete(String key) {
    objects.remove(key);
  }

  @Override
  public void deleteFolder(String folder) {
    objects.subMap(folder + "/", folder + "0").clear();
  }

  @Override
  public String location() {
    return "memory";
  }
}
