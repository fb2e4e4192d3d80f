package org.curbcut.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.curbcut.core.Settings;
import org.curbcut.core.page.AssetIndex;
import org.curbcut.core.page.Site;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.page.WebFiles;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.ObjectStore;

/** Saves pages and opens them in real Chromium. All tests of a JVM share one store. */
public final class TestPages {
  public static final Duration DEADLINE = Duration.ofSeconds(90);

  private static final Path FOLDER = temporaryFolder();
  private static final ObjectStore STORE = new FolderStore(FOLDER);
  private static final Blobs BLOBS = new Blobs(STORE);
  private static final Browsers BROWSERS =
      new Browsers(
          Settings.fromEnvironment(), BLOBS, new SimpleMeterRegistry(), 1, System.err::println);

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(TestPages::cleanUp));
  }

  private TestPages() {}

  public static ObjectStore store() {
    return STORE;
  }

  /** Saves a page, and returns the blob of its snapshot. */
  public static String save(String html) {
    return save(html, Map.of());
  }

  /** Saves a page in the root of a site, with assets by their path from that root. */
  public static String save(String html, Map<String, byte[]> assets) {
    return save(html.getBytes(UTF_8), "text/html", List.of(), assets);
  }

  /** Saves a page with every web file under the root. */
  public static String save(Path root, Path page) {
    try (Stream<Path> files = Files.walk(root)) {
      Map<String, byte[]> assets = new HashMap<>();
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (WebFiles.mediaType(file.toString()).isPresent()) {
          assets.put(String.join("/", segments(root, file)), Files.readAllBytes(file));
        }
      }
      List<String> path = segments(root, root.resolve(page));
      return save(
          Files.readAllBytes(root.resolve(page)),
          WebFiles.mediaType(page.toString()).orElse("text/html"),
          path.subList(0, path.size() - 1),
          assets);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Saves a page that lies in a folder of its site. */
  public static String save(
      byte[] page, String mediaType, List<String> folder, Map<String, byte[]> assets) {
    Map<String, String> blobs = new HashMap<>();
    assets.forEach((path, bytes) -> blobs.put(path, BLOBS.put(bytes)));
    return BLOBS.putRecord(
        new Snapshot(BLOBS.put(page), mediaType, folder, BLOBS.putRecord(AssetIndex.of(blobs))));
  }

  /** Saves pages, by file name, as one site in one folder. Returns their snapshots by file name. */
  public static Map<String, String> saveSite(Map<String, String> pages) {
    Map<String, String> blobs = new TreeMap<>();
    pages.forEach((name, html) -> blobs.put(name, BLOBS.put(html.getBytes(UTF_8))));
    String assets = BLOBS.putRecord(AssetIndex.of(blobs));
    Map<String, Snapshot> members = new TreeMap<>();
    blobs.forEach(
        (name, blob) -> members.put(name, new Snapshot(blob, "text/html", List.of(), assets)));
    String site = BLOBS.putRecord(new Site(List.copyOf(members.values())));
    Map<String, String> snapshots = new TreeMap<>();
    members.forEach((name, member) -> snapshots.put(name, BLOBS.putRecord(member.in(site))));
    return snapshots;
  }

  /** A tab on a saved page, for the caller to close. */
  public static Tab tab(String snapshot) {
    return BROWSERS.open(snapshot, DEADLINE);
  }

  private static List<String> segments(Path root, Path file) {
    List<String> names = new ArrayList<>();
    root.relativize(file).forEach(name -> names.add(name.toString()));
    return names;
  }

  private static Path temporaryFolder() {
    try {
      return Files.createTempDirectory("curbcut-test-store");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void cleanUp() {
    BROWSERS.close();
    try (Stream<Path> files = Files.walk(FOLDER)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
