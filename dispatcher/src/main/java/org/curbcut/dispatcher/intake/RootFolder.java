package org.curbcut.dispatcher.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.label.LabelFile;
import org.curbcut.core.page.WebFiles;
import org.jspecify.annotations.Nullable;

/**
 * The files of a folder that pages may load, by their slash-separated paths from it.
 *
 * @param labelFile the real path of a file that no page may load
 */
record RootFolder(Path root, @Nullable Path labelFile) {
  static final int MAX_FILE_MEGABYTES = 64;
  static final long MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024L * 1024;
  static final int MAX_FILES = 2_000;
  static final int MAX_TOTAL_MEGABYTES = 256;
  private static final int MAX_FILES_SEEN = 20_000;

  private static final Pattern CREDENTIALS =
      Pattern.compile(
          "(?i)\"(private_?key|client_?secret|refresh_?token|secret_?access_?key)\"\\s*:");

  String pathOf(Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }

  /** What a path names, wherever that is and whether or not a page may load it. */
  Optional<Path> locate(String path) {
    try {
      // Some file systems store accents decomposed, while markup has them composed.
      return Stream.of(
              path,
              Normalizer.normalize(path, Normalizer.Form.NFC),
              Normalizer.normalize(path, Normalizer.Form.NFD))
          .distinct()
          .map(root::resolve)
          .filter(Files::isRegularFile)
          .findFirst();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The web file at a path, if the folder offers one there. */
  Optional<Path> find(String path) {
    return WebFiles.mediaType(path)
        .flatMap(type -> locate(path))
        .filter(file -> Folders.offers(root, file));
  }

  /** Empty for a file that is never stored. {@code problems} hears of one that cannot be. */
  Optional<byte[]> read(Path file, Consumer<String> problems) {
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
            : Optional.of(bytes);
      }
      problem = "is over " + MAX_FILE_MEGABYTES + " MB";
    } catch (IOException e) {
      problem = "cannot be read";
    }
    problems.accept(file + " " + problem + ", so pages are audited without it.");
    return Optional.empty();
  }

  /** A key file can lie beside a downloaded page, and has a web file's extension. */
  private static boolean holdsCredentials(byte[] json) {
    return CREDENTIALS.matcher(new String(json, UTF_8)).find();
  }

  /** Every web file; empty past the limits. */
  Optional<List<Path>> everything() {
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
    return withinLimits.getAsBoolean() ? Optional.of(files) : Optional.empty();
  }

  /** Whether it may hold other web files than these. A large folder is not searched to its end. */
  boolean mayHoldMoreThan(Set<String> paths) {
    AtomicBoolean more = new AtomicBoolean();
    AtomicInteger others = new AtomicInteger();
    Folders.walk(
        root,
        file -> {
          more.set(
              !paths.contains(pathOf(file))
                  && (WebFiles.mediaType(file.toString()).isPresent()
                      || others.incrementAndGet() > MAX_FILES));
          return !more.get();
        });
    return more.get();
  }
}
