package org.curbcut.dispatcher.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.TextFiles;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.WebFiles;
import org.jspecify.annotations.Nullable;

/** Turns the files and folders that a user names into a workload. */
public final class AuditInput {
  static final int MAX_PAGES = 10_000;

  private AuditInput() {}

  /**
   * A folder is a site, and the root of its pages. A file stands alone, with its own folder as a
   * root that is not stored whole. The web addresses of one origin are a site.
   *
   * @param root a folder to take as the root of all pages instead
   */
  public static Workload read(List<String> named, List<Criterion> criteria, @Nullable Path root) {
    List<String> ids = criteria.stream().map(Criterion::id).toList();
    Path commonRoot = root == null ? null : Folders.real("the root folder", root);
    Map<Path, Workload.Page> pages = new LinkedHashMap<>();
    Set<Path> folders = new HashSet<>(Stream.ofNullable(commonRoot).toList());
    for (String written : named) {
      if (Addresses.isWeb(written)) {
        Workload.Page live =
            Workload.Page.live(
                Addresses.checked(written), Addresses.origin(written), ids, Map.of());
        pages.putIfAbsent(live.file(), live);
        continue;
      }
      Path path = PageFile.resolve(Path.of(""), written);
      boolean site = Files.isDirectory(path);
      for (Path file : site ? pagesIn(path) : List.of(path)) {
        Path real = PageFile.check(file);
        Path own = site ? Folders.real("the folder", path) : requireNonNull(real.getParent());
        if (site) {
          folders.add(own);
        }
        Path pageRoot = requireNonNullElse(commonRoot, own);
        if (!real.startsWith(pageRoot)) {
          throw new InputException(
              "The page " + file + " lies outside the root folder " + pageRoot + ".");
        }
        pages.putIfAbsent(
            real,
            new Workload.Page(
                site ? file.toString() : written,
                real,
                pageRoot,
                site ? written : null,
                ids,
                Map.of()));
      }
    }
    return new Workload(
        "audit",
        String.join(" ", named),
        List.copyOf(pages.values()),
        null,
        new Workload.Named(folders, Set.copyOf(pages.keySet())));
  }

  /** The addresses in a text file. Blank lines and those that start with # are left out. */
  public static List<String> urlsIn(Path file) {
    List<String> urls = new ArrayList<>();
    List<String> lines =
        TextFiles.read("the list of URLs", file).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
          urls.add(Addresses.checked(lines.get(i)));
        }
      } catch (InputException e) {
        throw new InputException(file + ", line " + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    if (urls.isEmpty() || urls.size() > MAX_PAGES) {
      throw new InputException(file + " must list from 1 to " + MAX_PAGES + " URLs.");
    }
    return urls;
  }

  private static List<Path> pagesIn(Path folder) {
    Path real = Folders.real("the folder", folder);
    List<Path> pages = new ArrayList<>();
    Folders.walk(
        real,
        file -> {
          Path relative = real.relativize(file);
          if (WebFiles.isPage(file.toString()) && !Folders.holdsOthersPages(relative)) {
            pages.add(folder.resolve(relative));
          }
          return pages.size() <= MAX_PAGES;
        });
    if (pages.isEmpty()) {
      throw new InputException("The folder " + folder + " holds no .html, .htm or .xhtml page.");
    }
    if (pages.size() > MAX_PAGES) {
      throw new InputException(
          "The folder "
              + folder
              + " holds over "
              + MAX_PAGES
              + " pages. Audit its folders one by one.");
    }
    Collections.sort(pages);
    return pages;
  }
}
