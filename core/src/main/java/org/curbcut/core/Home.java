package org.curbcut.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folder that {@code CURBCUT_HOME} names. The user may keep other things in it too. */
public final class Home {
  /** The names of the folders in {@link #reports} that we made. */
  public static final Pattern REPORT = Pattern.compile("(snippets-)?\\d{8}-\\d{6}-[0-9a-f]{6}");

  private static final Logger LOG = LoggerFactory.getLogger(Home.class);
  private static final Pattern OWN =
      Pattern.compile("store|reports|tmp|kafka|curbcut\\.log(\\.1)?");
  private static final Pattern TEMPORARY = Pattern.compile("([a-z]+-)?\\d{10,}");
  private static final long MAX_LOG_BYTES = 10 * 1024 * 1024;

  /** The set-group-id and sticky bits, which mark a folder that was set up to be shared. */
  private static final int SHARED = 0b011_000_000_000;

  private final Path folder;

  public Home(Settings settings) {
    this.folder = settings.home();
  }

  public Path store() {
    return folder.resolve("store");
  }

  public Path reports() {
    return folder.resolve("reports");
  }

  /**
   * Closes what is ours to other users. A closed folder hides all below it, so no tree is walked.
   */
  public void restrict() {
    restrictOwn(folder.resolve("tmp"), TEMPORARY);
    restrictOwn(reports(), REPORT);
    Stream.of("curbcut.log", "curbcut.log.1").map(folder::resolve).forEach(PrivateFiles::restrict);
    if (Files.exists(folder.resolve("kafka/meta.properties"))) {
      PrivateFiles.restrict(folder.resolve("kafka"));
    }
    if (!PrivateFiles.restrict(store())) {
      // The folder may be a volume that is not ours, with content that is.
      List<Path> open =
          children(store()).stream()
              .filter(part -> !part.endsWith("lost+found") && !PrivateFiles.restrict(part))
              .toList();
      if (!open.isEmpty()) {
        LOG.warn(
            "Other users may be able to read {}, and its permissions cannot be changed from here."
                + " Its owner can run chmod 700 on it.",
            store());
      }
    }
    if (PrivateFiles.isOpen(folder)
        && Files.isDirectory(store())
        && holdsOnly(folder, OWN)
        && holdsOnly(reports(), REPORT)) {
      PrivateFiles.restrict(folder);
    }
  }

  /** Closes the folder if all in it is ours, and otherwise only what is. */
  private static void restrictOwn(Path parent, Pattern ours) {
    if (PrivateFiles.isOpen(parent)
        && !(holdsOnly(parent, ours) && PrivateFiles.restrict(parent))) {
      children(parent).stream()
          .filter(child -> isNamed(child, ours) && !Files.isSymbolicLink(child))
          .forEach(PrivateFiles::restrict);
    }
  }

  private static boolean holdsOnly(Path parent, Pattern ours) {
    try {
      return ((int) Files.getAttribute(parent, "unix:mode") & SHARED) == 0
          && children(parent).stream().allMatch(child -> isNamed(child, ours));
    } catch (IOException e) {
      return Files.notExists(parent);
    }
  }

  private static boolean isNamed(Path path, Pattern name) {
    return name.matcher(String.valueOf(path.getFileName())).matches();
  }

  private static List<Path> children(Path parent) {
    try (Stream<Path> children = Files.list(parent)) {
      return children.toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }

  /**
   * The log, ready to be appended to. It is created and rotated here, since the logging library
   * would leave the permissions of a new file to the umask.
   */
  public Path prepareLog() {
    Path log = folder.resolve("curbcut.log");
    try {
      PrivateFiles.createFolder(folder);
      if (log.toFile().length() > MAX_LOG_BYTES) {
        Files.move(log, folder.resolve("curbcut.log.1"), StandardCopyOption.REPLACE_EXISTING);
      }
      PrivateFiles.createFile(log);
    } catch (IOException existingOrUnwritable) {
      PrivateFiles.restrict(log);
    }
    return log;
  }
}
