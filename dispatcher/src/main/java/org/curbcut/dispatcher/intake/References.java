package org.curbcut.dispatcher.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.curbcut.core.page.WebFiles;
import org.jspecify.annotations.Nullable;

/**
 * Finds the local files that a page seems to name, directly or through its style sheets, scripts
 * and frames. It reads text loosely, so it serves only to warn, and to choose among too many files.
 */
final class References {
  private static final int MAX_FILES_READ = 2_000;

  private References() {}

  /** The web files that exist, whether under the root or not. Only those under it are read. */
  static Set<Path> of(Path root, Path page) {
    Set<Path> found = new LinkedHashSet<>();
    Deque<Path> unread = new ArrayDeque<>(List.of(page));
    for (int read = 0; !unread.isEmpty() && read < MAX_FILES_READ; read++) {
      Path file = unread.pop();
      for (String name : names(file)) {
        // A style sheet's addresses start from its own folder, and a script's from the page's.
        for (Path from : List.of(file, page)) {
          Path target = resolve(root, from, name);
          if (target != null
              && found.add(target)
              && isText(target)
              && Folders.offers(root, target)) {
            unread.add(target);
          }
        }
      }
    }
    return found;
  }

  private static Set<String> names(Path file) {
    try {
      return Files.size(file) > Assets.MAX_FILE_BYTES
          ? Set.of()
          : WebFiles.namesIn(new String(Files.readAllBytes(file), UTF_8));
    } catch (IOException unreadable) {
      return Set.of();
    }
  }

  private static @Nullable Path resolve(Path root, Path from, String name) {
    try {
      String decoded = URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
      Path target =
          (decoded.startsWith("/")
                  ? root.resolve(decoded.substring(1))
                  : from.resolveSibling(decoded))
              .normalize();
      return Files.isRegularFile(target) ? target : null;
    } catch (IllegalArgumentException notAPath) {
      return null;
    }
  }

  private static boolean isText(Path file) {
    return WebFiles.mediaType(file.toString())
        .filter(type -> type.matches("text/.*|.*(xml|json)"))
        .isPresent();
  }
}
