package org.curbcut.worker.browser;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A browser's temporary folder. A killed driver cannot remove its own files, so we do. */
final class Scratch {
  private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);

  /** A process that is being killed can still add a file. */
  private static final int TRIES = 5;

  private @Nullable Path folder;

  synchronized Path create() {
    try {
      folder = Files.createTempDirectory("curbcut-browser");
      return folder;
    } catch (IOException e) {
      throw new InputException("Cannot make a temporary folder: " + Causes.root(e), e);
    }
  }

  synchronized void delete() {
    for (int i = 0; i < TRIES && folder != null && Files.exists(folder); i++) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      } catch (IOException | UncheckedIOException e) {
        LOG.debug("Cannot yet delete {}", folder, e);
      }
    }
  }
}
