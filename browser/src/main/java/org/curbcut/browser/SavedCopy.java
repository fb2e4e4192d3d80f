package org.curbcut.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.page.WebFiles;
import org.curbcut.core.store.Blobs;

/**
 * Writes a saved page to a folder, for a program that reads files. The page and its folders get
 * made-up names.
 */
public final class SavedCopy {
  private static final int MAX_FILES = 500;

  private SavedCopy() {}

  /**
   * Writes the page and the assets that it seems to name, but no other page, and returns its
   * relative path.
   */
  public static String write(Blobs blobs, String snapshot, Path folder) throws IOException {
    StoredSite site = StoredSite.of(blobs, blobs.getRecord(snapshot, Snapshot.class));
    URI page =
        URI.create(Addresses.origin(site.pageUrl()) + folderOf(site.pageUrl()) + "page.html");
    String name = page.getPath().substring(1);
    save(folder.resolve(name), site.source());
    Deque<URI> unread = new ArrayDeque<>(referencesIn(page, site.source()));
    Set<URI> seen = new HashSet<>();
    for (int files = 0; !unread.isEmpty() && files < MAX_FILES; ) {
      URI address = unread.pop();
      Path file = folder.resolve(address.getPath().substring(1)).normalize();
      boolean wanted =
          seen.add(address) && file.startsWith(folder) && !WebFiles.isPage(address.getPath());
      StoredSite.Reply content =
          wanted ? site.answer("GET", address.toASCIIString(), "").orElse(null) : null;
      if (content != null && content.status == 200) {
        save(file, content.bytes);
        files++;
        unread.addAll(
            content.type().startsWith("text/") ? referencesIn(address, content.bytes) : List.of());
      }
    }
    return name;
  }

  /** With only the characters that are safe in a file's path. */
  private static String folderOf(String url) {
    return Addresses.withoutQuery(Addresses.local(url))
        .replaceFirst("[^/]*$", "")
        .replaceAll("[^\\w/-]", "_")
        .replaceAll("/+", "/");
  }

  private static List<URI> referencesIn(URI from, byte[] text) {
    return WebFiles.namesIn(new String(text, UTF_8)).stream()
        .flatMap(name -> resolve(from, name).stream())
        .filter(
            address ->
                from.getHost().equals(address.getHost())
                    && address.getPath().chars().noneMatch(Character::isISOControl))
        .toList();
  }

  private static Optional<URI> resolve(URI from, String name) {
    try {
      return Optional.of(from.resolve(new URI(name.replace(" ", "%20"))));
    } catch (URISyntaxException noAddress) {
      return Optional.empty();
    }
  }

  private static void save(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }
}
