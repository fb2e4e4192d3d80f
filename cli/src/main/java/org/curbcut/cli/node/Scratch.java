package org.curbcut.cli.node;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.stream.Stream;
import org.curbcut.core.FileTrees;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A temporary folder. One that a killed process left behind is removed by the next. */
public final class Scratch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);
  private static final String LOCK = "owner.lock";

  /** A new folder has no lock yet, so only older ones are looked at. */
  private static final Duration YOUNG = Duration.ofMinutes(1);

  private final Path folder;
  private final FileChannel lock;

  public Scratch(Settings settings) {
    Path parent = settings.home().resolve("tmp");
    try {
      Files.createDirectories(parent);
      sweep(parent);
      this.folder = Files.createTempDirectory(parent, ProcessHandle.current().pid() + "-");
      this.lock = openLock(folder);
      lock.lock();
    } catch (IOException e) {
      throw new InputException(
          "Cannot write to " + parent + " (" + e + "). Set CURBCUT_HOME to a writable folder.", e);
    }
  }

  public Path path() {
    return folder;
  }

  private static void sweep(Path parent) throws IOException {
    long cutOff = System.currentTimeMillis() - YOUNG.toMillis();
    try (Stream<Path> folders = Files.list(parent)) {
      for (Path old : folders.filter(f -> f.toFile().lastModified() < cutOff).toList()) {
        try (FileChannel channel = openLock(old)) {
          if (channel.tryLock() != null) {
            FileTrees.delete(old);
          }
        } catch (IOException | OverlappingFileLockException inUse) {
          LOG.debug("Leaving {}", old, inUse);
        }
      }
    }
  }

  private static FileChannel openLock(Path folder) throws IOException {
    return FileChannel.open(
        folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  @Override
  public void close() {
    FileTrees.delete(folder);
    try {
      lock.close();
    } catch (IOException e) {
      LOG.debug("The lock ends with the process", e);
    }
  }
}
