package org.curbcut.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.FolderStore;

/**
 * Fills a folder store with copies of a real audit of one page. Each copy has a page, evidence,
 * screenshots, rows and traces of its own, and all share the assets.
 */
final class CopiedRuns {
  private static final int RUNS = 4;

  private final Map<String, String> sample = new TreeMap<>();
  private final RunStore run;
  private final Manifest.Page page;
  private final Path target;
  private long files;

  CopiedRuns(Path source, Path target) throws IOException {
    this.target = target;
    this.run = RunStore.all(new FolderStore(source)).get(0);
    this.page = run.manifest().pages().get(0);
    try (Stream<Path> all = Files.walk(source)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        sample.put(source.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
  }

  long files() {
    return files;
  }

  /** Writes runs that are 60 days old, and returns their rows, which are at least so many. */
  int write(int rows) throws IOException {
    int pages = (int) Math.ceil((double) rows / page.criteria().size() / RUNS);
    String own = "runs/" + run.id() + "/";
    for (Map.Entry<String, String> file : sample.entrySet()) {
      if (file.getKey().startsWith("blobs/")) {
        put(file.getKey(), file.getValue());
      }
    }
    for (int number = 0; number < RUNS; number++) {
      String id = "old-" + number;
      List<Manifest.Page> copies = new ArrayList<>();
      for (int i = 0; i < pages; i++) {
        copies.add(copy(id, number * pages + i));
      }
      for (String name : List.of("brief.json", "passes/1.json", "progress.json")) {
        put("runs/" + id + "/" + name, sample.get(own + name));
      }
      Instant created = Instant.now().minus(Duration.ofDays(60));
      put(
          "runs/" + id + "/manifest.json",
          new String(
              Json.encode(new Manifest(id, created, "0", "audit", "copies", null, false, copies)),
              ISO_8859_1));
    }
    return pages * RUNS * page.criteria().size();
  }

  private Manifest.Page copy(String id, int number) throws IOException {
    Map<String, String> hashes = new HashMap<>();
    for (String key : sample.keySet()) {
      if (key.startsWith("pins/") && number > 0) {
        String screenshot = key.substring(key.lastIndexOf('/') + 1);
        hashes.put(screenshot, putBlob(blob(screenshot) + number));
      }
    }
    hashes.put(page.sha256(), putBlob(blob(page.sha256()) + "<!-- " + number + " -->"));
    hashes.put(page.snapshot(), putBlob(replaced(blob(page.snapshot()), hashes)));
    for (Map.Entry<String, String> file : sample.entrySet()) {
      String key =
          file.getKey()
              .replaceFirst("^runs/[^/]+/(rows|traces)/", "runs/" + id + "/$1/" + number + "x");
      if (key.startsWith("evidence/") || key.startsWith("pins/") || key.startsWith("runs/" + id)) {
        put(replaced(key, hashes), replaced(file.getValue(), hashes));
      }
    }
    return new Manifest.Page(
        "p" + number,
        number + ".html",
        hashes.get(page.sha256()),
        hashes.get(page.snapshot()),
        null,
        page.criteria());
  }

  private static String replaced(String text, Map<String, String> hashes) {
    return Hashes.within(text.getBytes(ISO_8859_1)).stream()
        .reduce(text, (so, hash) -> so.replace(hash, hashes.getOrDefault(hash, hash)));
  }

  private String blob(String hash) {
    return sample.get(key(hash));
  }

  private String putBlob(String content) throws IOException {
    String hash = Hashes.of(content.getBytes(ISO_8859_1));
    put(key(hash), content);
    return hash;
  }

  private static String key(String hash) {
    return "blobs/" + hash.substring(0, 2) + "/" + hash;
  }

  /** Not through the store, which would wait for the disk after each file. */
  private void put(String key, String content) throws IOException {
    Path file = target.resolve(key);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content, ISO_8859_1);
    files++;
  }
}
