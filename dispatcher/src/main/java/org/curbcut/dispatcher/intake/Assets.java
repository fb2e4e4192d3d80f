package org.curbcut.dispatcher.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.curbcut.core.label.LabelFile;
import org.curbcut.core.page.AssetIndex;
import org.curbcut.core.page.WebFiles;
import org.curbcut.core.secret.SavedPage;
import org.curbcut.core.store.Blobs;
import org.jspecify.annotations.Nullable;

/**
 * Stores the files that the pages under one root may load. A script can build any address, so every
 * web file under the root is stored; only past the limits is that narrowed to the files named.
 */
final class Assets {
  static final int MAX_FILE_MEGABYTES = 64;
  static final long MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024L * 1024;
  static final int MAX_FILES = 2_000;
  private static final int MAX_TOTAL_MEGABYTES = 256;
  private static final int MAX_FILES_SEEN = 20_000;

  private static final Pattern CREDENTIALS =
      Pattern.compile(
          "(?i)\"(private_?key|client_?secret|refresh_?token|secret_?access_?key)\"\\s*:");

  private final Blobs blobs;
  private final @Nullable Path labelFile;
  private final Consumer<String> notices;

  Assets(Blobs blobs, @Nullable Path labelFile, Consumer<String> notices) {
    this.blobs = blobs;
    this.labelFile = labelFile;
    this.notices = notices;
  }

  /** Returns the blob that holds the {@link AssetIndex}. */
  String store(Path root, List<Path> pages) {
    Set<Path> named = References.of(root, pages);
    warnOfOutsiders(root, named);
    Collection<Path> files = everything(root);
    if (files == null) {
      notices.accept(
          ("%s is too large to store whole (over %d web files or %d MB), so only the files that its"
                  + " pages name are stored. A file whose name a script builds will be missing.")
              .formatted(root, MAX_FILES, MAX_TOTAL_MEGABYTES));
      files = named.stream().filter(file -> Folders.offers(root, file)).toList();
    }
    Map<String, String> stored = new ConcurrentHashMap<>();
    files.parallelStream()
        .forEach(
            file ->
                content(file, named.contains(file))
                    .ifPresent(
                        bytes ->
                            stored.put(
                                root.relativize(file).toString().replace(File.separatorChar, '/'),
                                blobs.put(bytes))));
    return blobs.putRecord(AssetIndex.of(stored));
  }

  /** Every web file under the root, or null past the limits. */
  private static @Nullable List<Path> everything(Path root) {
    List<Path> files = new ArrayList<>();
    AtomicLong bytes = new AtomicLong();
    AtomicInteger seen = new AtomicInteger();
    BooleanSupplier withinLimits =
        () ->
            files.size() <= MAX_FILES
                && bytes.get() <= MAX_TOTAL_MEGABYTES * 1024L * 1024
                && seen.get() <= MAX_FILES_SEEN;
    Folders.walk(
        root,
        file -> {
          seen.incrementAndGet();
          if (WebFiles.mediaType(file.toString()).isPresent()) {
            files.add(file);
            long size = file.toFile().length();
            bytes.addAndGet(size > MAX_FILE_BYTES ? 0 : size);
          }
          return withinLimits.getAsBoolean();
        });
    return withinLimits.getAsBoolean() ? files : null;
  }

  private Optional<byte[]> content(Path file, boolean named) {
    String problem;
    try {
      Path real = file.toRealPath();
      if (WebFiles.mediaType(real.toString()).isEmpty()
          || (labelFile != null && Files.isSameFile(real, labelFile))) {
        return Optional.empty();
      }
      if (Files.size(real) <= MAX_FILE_BYTES) {
        byte[] bytes = Files.readAllBytes(real);
        boolean json = WebFiles.mediaType(real.toString()).orElseThrow().endsWith("json");
        return json && (LabelFile.resembles(bytes) || holdsCredentials(bytes))
            ? Optional.empty()
            : Optional.of(
                WebFiles.isPage(file.toString()) ? new SavedPage(bytes).withoutTokens() : bytes);
      }
      problem = "is over " + MAX_FILE_MEGABYTES + " MB";
    } catch (IOException e) {
      problem = "cannot be read";
    }
    if (named) {
      notices.accept(file + " " + problem + ", so pages are audited without it.");
    }
    return Optional.empty();
  }

  /** A key file can lie beside a downloaded page, and has a web file's extension. */
  private static boolean holdsCredentials(byte[] json) {
    return CREDENTIALS.matcher(new String(json, UTF_8)).find();
  }

  private void warnOfOutsiders(Path root, Set<Path> named) {
    List<Path> outside =
        named.stream()
            .filter(file -> !file.startsWith(root) && !WebFiles.isPage(file.toString()))
            .toList();
    if (!outside.isEmpty()) {
      notices.accept(
          "%s%s lies outside the root folder %s and will not load. Name a wider root with --root."
              .formatted(
                  outside.get(0),
                  outside.size() > 1 ? " (and " + (outside.size() - 1) + " more)" : "",
                  root));
    }
  }
}
