package org.curbcut.browser;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets one thread of one process at a time fill a part of the cache folder. */
final class CacheLock {
  private CacheLock() {}

  /** Work on files. */
  interface Work<T> {
    T run() throws IOException;
  }

  /** Synchronised because a file lock excludes other processes only. */
  static synchronized <T> T holding(Path file, Work<T> work) throws IOException {
    Files.createDirectories(file.getParent());
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      channel.lock();
      return work.run();
    }
  }
}
