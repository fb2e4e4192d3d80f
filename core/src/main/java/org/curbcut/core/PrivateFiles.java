package org.curbcut.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Files and folders that only their owner can use, whatever the umask. */
public final class PrivateFiles {
  private static final Logger LOG = LoggerFactory.getLogger(PrivateFiles.class);
  private static final Set<PosixFilePermission> OWNERS =
      PosixFilePermissions.fromString("rwx------");

  private PrivateFiles() {}

  /** Creates the folder and its parents. Those that exist stay as they are. */
  public static Path createFolder(Path folder) throws IOException {
    // The JDK refuses a link to a folder.
    return Files.isDirectory(folder)
        ? folder
        : Files.createDirectories(folder, mode(folder, "rwx------"));
  }

  /** Creates an empty file, which must not exist. */
  public static Path createFile(Path file) throws IOException {
    return Files.createFile(file, mode(file, "rw-------"));
  }

  private static FileAttribute<?>[] mode(Path path, String mode) {
    return isPosix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** Whether it exists, and its group or other users have any permission on it. */
  public static boolean isOpen(Path path) {
    try {
      return isPosix(path) && !OWNERS.containsAll(Files.getPosixFilePermissions(path));
    } catch (IOException absent) {
      return false;
    }
  }

  /** Takes away all permissions but the owner's. False if we may not, as on a read-only volume. */
  public static boolean restrict(Path path) {
    try {
      if (isOpen(path)) {
        Set<PosixFilePermission> kept = new HashSet<>(Files.getPosixFilePermissions(path));
        kept.retainAll(OWNERS);
        Files.setPosixFilePermissions(path, kept);
      }
      return true;
    } catch (IOException e) {
      LOG.debug("Cannot change the permissions of {}", path, e);
      return false;
    }
  }

  /** As {@link #restrict}, for a folder and all below it. It follows no link. */
  public static void restrictTree(Path folder) {
    try (Stream<Path> all = Files.walk(folder)) {
      all.filter(path -> !Files.isSymbolicLink(path)).forEach(PrivateFiles::restrict);
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("Cannot go through {}", folder, e);
    }
  }
}
