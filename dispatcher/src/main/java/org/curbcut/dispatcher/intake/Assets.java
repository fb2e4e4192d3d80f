package org.curbcut.dispatcher.intake;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.page.AssetIndex;
import org.curbcut.core.page.DiskPage;
import org.curbcut.core.secret.SavedPage;
import org.curbcut.core.store.Blobs;

/**
 * Stores the files that the pages under one root may load. A folder that the user has named is
 * stored whole. Of any other, only the listed pages and what they use are.
 */
final class Assets {
  private final Workload workload;
  private final RootFolder folder;
  private final Consumer<String> notices;
  private final UsedFiles used;
  private final List<Path> scripted = new ArrayList<>();
  private final Map<String, Path> chosen = new HashMap<>();
  private boolean complete;

  private Assets(Workload workload, Path root, Consumer<String> notices) {
    this.workload = workload;
    this.folder = new RootFolder(root, workload.labelFile());
    this.notices = notices;
    this.used = new UsedFiles(folder);
  }

  /** Gives, by root, the blob that holds its {@link AssetIndex}. */
  static Map<Path, String> store(
      Workload workload, ScriptTrial trial, Blobs blobs, Consumer<String> notices) {
    Map<Path, Assets> roots = new LinkedHashMap<>();
    workload.pages().stream()
        .filter(page -> !page.isLive())
        .collect(groupingBy(Workload.Page::root, LinkedHashMap::new, toList()))
        .forEach(
            (root, pages) ->
                roots
                    .computeIfAbsent(root, key -> new Assets(workload, root, notices))
                    .choose(pages));
    trial.run(roots.values().stream().flatMap(Assets::toTry).toList());
    Map<Path, String> indexes = new HashMap<>();
    roots.forEach((root, assets) -> indexes.put(root, assets.store(blobs)));
    return indexes;
  }

  private void choose(List<Workload.Page> pages) {
    add(pages.stream().map(Workload.Page::file).toList());
    warnOfOutsiders();
    boolean named = workload.named().folders().contains(folder.root());
    Optional<List<Path>> all = named ? folder.everything() : Optional.empty();
    all.ifPresent(files -> files.forEach(file -> chosen.put(folder.pathOf(file), file)));
    if (all.isEmpty()) {
      if (named) {
        notices.accept(
            ("%s is too large to store whole (over %d web files or %d MB), so only its pages and"
                    + " the files that they use are stored.")
                .formatted(folder.root(), RootFolder.MAX_FILES, RootFolder.MAX_TOTAL_MEGABYTES));
      }
      addLinked();
    }
    complete = all.isPresent() || !folder.mayHoldMoreThan(used.asked().keySet());
  }

  private void add(List<Path> pages) {
    scripted.addAll(pages.parallelStream().filter(used::addPage).toList());
  }

  /** Follows links, but only to pages that the user has listed or that lie in a named folder. */
  private void addLinked() {
    Workload.Named named = workload.named();
    List<Path> linked = used.takeLinked();
    for (int left = RootFolder.MAX_FILES; !linked.isEmpty(); linked = used.takeLinked()) {
      for (Path page : linked) {
        Path real = Folders.realOrNull(page);
        if (real == null || page.toFile().length() > RootFolder.MAX_FILE_BYTES) {
          continue;
        }
        if (named.pages().contains(real)) {
          add(List.of(page));
        } else if (left > 0 && named.folders().stream().anyMatch(real::startsWith)) {
          // It will only be previewed, which is not worth a trial of each of a large site's pages.
          var unused = used.addPage(page);
          left--;
        }
      }
    }
  }

  private Stream<DiskPage> toTry() {
    if (complete) {
      return Stream.empty();
    }
    Function<String, Optional<byte[]>> files = used::serve;
    Set<String> linked = used.onlyLinked();
    return scripted.stream()
        .map(
            page ->
                new DiskPage(
                    page, Folders.between(folder.root(), page), workload.display(), files, linked));
  }

  private String store(Blobs blobs) {
    used.completeServed();
    used.asked().forEach((path, file) -> file.ifPresent(found -> chosen.put(path, found)));
    blobs.expect(
        chosen.values().parallelStream()
            .flatMap(file -> folder.read(file, problem -> {}).stream())
            .map(Hashes::of));
    Map<String, String> stored = new ConcurrentHashMap<>();
    chosen.entrySet().parallelStream()
        .forEach(
            file ->
                folder
                    .read(
                        file.getValue(),
                        used.asked().containsKey(file.getKey()) ? notices : problem -> {})
                    .map(bytes -> SavedPage.fileWithoutTokens(file.getKey(), bytes))
                    .ifPresent(bytes -> stored.put(file.getKey(), blobs.put(bytes))));
    Set<String> absent = new HashSet<>(used.asked().keySet());
    // A link or a form that leads nowhere takes nothing from the page itself.
    absent.addAll(used.onlyLinked());
    absent.removeAll(stored.keySet());
    return blobs.putRecord(complete ? AssetIndex.of(stored) : AssetIndex.partial(stored, absent));
  }

  private void warnOfOutsiders() {
    List<Path> outside = used.outside().toList();
    if (!outside.isEmpty()) {
      notices.accept(
          "%s%s lies outside the root folder %s and will not load. Name a wider root with --root."
              .formatted(
                  outside.get(0),
                  outside.size() > 1 ? " (and " + (outside.size() - 1) + " more)" : "",
                  folder.root()));
    }
  }
}
