package org.curbcut.dispatcher.intake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.page.WebFiles;

/** Gathers the files under one root that pages use. It lists no folder. Thread-safe. */
final class UsedFiles {
  private final RootFolder folder;
  private final Map<String, Optional<Path>> asked = new ConcurrentHashMap<>();
  private final Map<String, Optional<References>> references = new ConcurrentHashMap<>();
  private final Set<String> requested = ConcurrentHashMap.newKeySet();
  private final Set<String> linked = ConcurrentHashMap.newKeySet();
  private final Set<String> offered = ConcurrentHashMap.newKeySet();
  private final Set<String> panels = ConcurrentHashMap.newKeySet();
  private final Set<Path> outside = ConcurrentHashMap.newKeySet();

  UsedFiles(RootFolder folder) {
    this.folder = folder;
  }

  /** Adds a page with all that its markup and CSS load. Says whether its scripts may load more. */
  boolean addPage(Path page) {
    String path = folder.pathOf(page);
    try {
      References own = new References(path, WebFiles.pageType(path), Files.readAllBytes(page));
      var unused = ask(path);
      return follow(path, own);
    } catch (IOException e) {
      throw InputException.unreadable("the page", page, e);
    }
  }

  /** Adds the file at a path, and gives it to the page that has asked for it. */
  Optional<byte[]> serve(String path) {
    requested.add(path);
    return ask(path).flatMap(file -> folder.read(file, problem -> {}));
  }

  /** Adds what the served files refer to. A browser asks only for what shows at the moment. */
  void completeServed() {
    for (String path : requested) {
      referencesOf(path).ifPresent(found -> follow(path, found));
    }
  }

  private boolean follow(String start, References first) {
    Set<String> reached = new HashSet<>(Set.of(start));
    Set<String> inVariables = new HashSet<>(first.inVariables);
    Deque<String> unread = new ArrayDeque<>(first.used);
    boolean scripted = first.scripted;
    noteLinks(first);
    first.redirects.forEach(path -> linked.add(inside(path)));
    while (!unread.isEmpty()) {
      String path = served(unread.pop());
      References found = reached.add(path) ? referencesOf(path).orElse(null) : null;
      if (found != null) {
        unread.addAll(found.used);
        unread.addAll(found.redirects);
        noteLinks(found);
        inVariables.addAll(found.inVariables);
        scripted |= found.scripted;
      }
    }
    for (String sheet : reached) {
      if (sheet.equals(start) || sheet.endsWith(".css")) {
        inVariables.forEach(
            address -> References.resolve(sheet, address).map(this::served).ifPresent(this::ask));
      }
    }
    return scripted;
  }

  private void noteLinks(References found) {
    found.linked.forEach(path -> linked.add(inside(path)));
    found.panels.forEach(path -> panels.add(inside(path)));
  }

  /** The path that a browser would be served from. It cannot go above the root. */
  private String served(String path) {
    if (path.startsWith("../") && WebFiles.mediaType(path).isPresent()) {
      folder.locate(path).map(Path::normalize).ifPresent(outside::add);
    }
    return inside(path);
  }

  private static String inside(String path) {
    String inside = path.replaceFirst("^(?:\\.\\./)++", "");
    return WebFiles.mediaType(inside).isPresent() ? inside : WebFiles.indexOf(inside);
  }

  private Optional<Path> ask(String path) {
    return asked.computeIfAbsent(path, folder::find);
  }

  private Optional<References> referencesOf(String path) {
    Optional<Path> file = ask(path);
    return references.computeIfAbsent(
        path,
        unused ->
            WebFiles.mediaType(path)
                .filter(References::areIn)
                .flatMap(
                    type ->
                        file.flatMap(found -> folder.read(found, problem -> {}))
                            .map(content -> new References(path, type, content))));
  }

  /** The pages that links lead to and that have not been added, since this was last called. */
  List<Path> takeLinked() {
    return unaddedLinks()
        .filter(WebFiles::isPage)
        .filter(offered::add)
        .sorted()
        .flatMap(path -> folder.find(path).stream())
        .toList();
  }

  /**
   * The paths of the pages and pictures that links lead to and that nothing has loaded. Data is not
   * among them, since a page often offers for download the file that it draws from.
   */
  Set<String> onlyLinked() {
    return unaddedLinks()
        .filter(
            path ->
                WebFiles.isPage(path) || WebFiles.mediaType(path).orElse("").startsWith("image/"))
        .filter(path -> !panels.contains(path))
        .collect(Collectors.toSet());
  }

  private Stream<String> unaddedLinks() {
    return linked.stream().filter(path -> !asked.containsKey(path));
  }

  /** Every path that was asked for, with its file if there is one. */
  Map<String, Optional<Path>> asked() {
    return asked;
  }

  /** The files that pages would load if the root were wider. */
  Stream<Path> outside() {
    return new TreeSet<>(outside).stream().filter(file -> !file.startsWith(folder.root()));
  }
}
