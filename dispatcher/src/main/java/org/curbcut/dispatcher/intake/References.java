package org.curbcut.dispatcher.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.page.WebFiles;

/**
 * Finds the local files that a page seems to name, directly or through its style sheets, scripts
 * and frames. It reads text loosely, so it serves only to warn, and to choose among too many files.
 */
final class References {
  private static final int MAX_FILES_READ = 2_000;

  private References() {}

  /** The web files that exist, whether under the root or not. Only those under it are read. */
  static Set<Path> of(Path root, List<Path> pages) {
    // The pages of a site lead to the same files, and pages of one folder resolve them alike.
    Map<Path, Set<String>> names = new ConcurrentHashMap<>();
    Set<Path> found = new LinkedHashSet<>();
    pages.stream()
        .collect(
            Collectors.groupingBy(
                page -> page.resolveSibling("."), LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(siblings -> found.addAll(ofSiblings(root, siblings, names)));
    return found;
  }

  private static Set<Path> ofSiblings(Path root, List<Path> pages, Map<Path, Set<String>> names) {
    Set<Path> found = new LinkedHashSet<>();
    List<Path> unread = pages;
    for (int left = MAX_FILES_READ + pages.size(); !unread.isEmpty(); ) {
      List<Path> targets =
          unread.parallelStream()
              .flatMap(
                  file ->
                      names.computeIfAbsent(file, References::names).stream()
                          // A style sheet's addresses start from its own folder, and a script's
                          // from the page's.
                          .flatMap(
                              name ->
                                  Stream.of(file, pages.get(0))
                                      .map(from -> resolve(root, from, name))))
              .flatMap(Optional::stream)
              .toList();
      left -= unread.size();
      unread =
          targets.stream()
              .filter(target -> found.add(target) && isText(target) && Folders.offers(root, target))
              .toList();
      unread = unread.subList(0, Math.min(unread.size(), left));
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

  private static Optional<Path> resolve(Path root, Path from, String name) {
    try {
      String decoded = URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
      Path target =
          (decoded.startsWith("/")
                  ? root.resolve(decoded.substring(1))
                  : from.resolveSibling(decoded))
              .normalize();
      return Optional.of(target).filter(Files::isRegularFile);
    } catch (IllegalArgumentException notAPath) {
      return Optional.empty();
    }
  }

  private static boolean isText(Path file) {
    return WebFiles.mediaType(file.toString())
        .filter(type -> type.matches("text/.*|.*(xml|json)"))
        .isPresent();
  }
}
