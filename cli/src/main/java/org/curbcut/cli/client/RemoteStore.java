package org.curbcut.cli.client;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.curbcut.core.Json;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.StoreException;

/**
 * A cluster's store, as far as its API shows it: blobs, and the records of runs. So a command makes
 * a run's files with the code that it always uses. Only blobs are uploaded. Any other write, such
 * as the score of a stopped run, stays in this process.
 */
final class RemoteStore implements ObjectStore {
  private static final byte[] NOTHING = {};

  private final ApiRequests calls;
  private final boolean keeping;
  private final Map<String, byte[]> local = new ConcurrentHashMap<>();

  /** {@code keeping} says whether the server is to keep the blobs that are put or looked for. */
  RemoteStore(ApiRequests calls, boolean keeping) {
    this.calls = calls;
    this.keeping = keeping;
  }

  @Override
  public void put(String key, byte[] content) {
    if (isBlob(key)) {
      var unused = calls.patiently("PUT", path(key), content);
    } else {
      local.put(key, content);
    }
  }

  @Override
  public boolean putIfAbsent(String key, byte[] content) {
    if (isOurs(key)) {
      return local.putIfAbsent(key, content) == null;
    }
    throw new UnsupportedOperationException("Only the server can claim " + key);
  }

  @Override
  public Optional<byte[]> get(String key) {
    return Optional.ofNullable(local.get(key))
        .or(() -> isOurs(key) ? Optional.empty() : fetch("GET", key));
  }

  @Override
  public boolean exists(String key) {
    return (isBlob(key) ? fetch("HEAD", key) : get(key)).isPresent();
  }

  @Override
  public List<String> list(String folder) {
    if (isOurs(folder)) {
      return List.of();
    }
    try {
      byte[] names = fetch("GET", folder).orElse(null);
      return names == null ? List.of() : List.of(Json.MAPPER.readValue(names, String[].class));
    } catch (IOException e) {
      throw new StoreException("list", folder, location(), e);
    }
  }

  @Override
  public void delete(String key) {
    local.remove(key);
  }

  @Override
  public void deleteFolder(String folder) {
    local.keySet().removeIf(key -> key.startsWith(folder + "/"));
  }

  @Override
  public String location() {
    return calls.base();
  }

  private Optional<byte[]> fetch(String method, String key) {
    return Optional.of(calls.patiently(method, path(key), NOTHING))
        .filter(response -> response.statusCode() != 404)
        .map(HttpResponse::body);
  }

  /** Evidence and pins, which the API does not show. The server pins what it is asked for. */
  private static boolean isOurs(String key) {
    return !isBlob(key) && !key.startsWith("runs/");
  }

  private static boolean isBlob(String key) {
    return key.startsWith("blobs/");
  }

  /** Both kinds of key have three parts: blobs/PREFIX/HASH and runs/RUN/PATH. */
  private String path(String key) {
    String[] parts = key.split("/", 3);
    return isBlob(key)
        ? "/v1/blobs/" + parts[2] + "?keep=" + keeping
        : "/v1/runs/" + parts[1] + "/records?path=" + parts[2];
  }
}
