package org.curbcut.core;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A temporary folder. One that a killed process left behind is removed by the next. */
public final class TemporaryFolder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TemporaryFolder.class);
  private static final String LOCK = "owner.lock";

  /** A new folder is not locked yet, so only older ones are looked at. */
  private static final Duration YOUNG = Duration.ofMinutes(1);

  /** Closing any channel to a file would drop this process's lock on it. */
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel lock;

  /** Makes a folder in {@code parent}, and removes the abandoned ones with the same prefix. */
  public TemporaryFolder(Path parent, String prefix) throws IOException {
    PrivateFiles.createFolder(parent);
    sweep(parent, prefix);
    this.folder = Files.createTempDirectory(parent, prefix);
    this.lock =
        FileChannel.open(PrivateFiles.createFile(folder.resolve(LOCK)), StandardOpenOption.WRITE);
    lock.lock();
    OURS.add(folder);
  }

  public Path path() {
    return folder;
  }

  private static void sweep(Path parent, String prefix) throws IOException {
    long cutOff = System.currentTimeMillis() - YOUNG.toMillis();
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, prefix + "*")) {
      for (Path old : folders) {
        if (OURS.contains(old) || old.resolve(LOCK).toFile().lastModified() >= cutOff) {
          continue;
        }
        try (FileChannel channel = FileChannel.open(old.resolve(LOCK), StandardOpenOption.WRITE)) {
          if (channel.tryLock() != null) {
            FileTrees.delete(old);
          }
        } catch (IOException | OverlappingFileLockException inUse) {
          LOG.debug("Leaving {}", old, inUse);
        }
      }
    }
  }

  @Override
  public void close() {
    FileTrees.delete(folder);
    OURS.remove(folder);
    try {
      lock.close();
    } catch (IOException e) {
      LOG.debug("The lock ends with the process", e);
    }
  }
}
