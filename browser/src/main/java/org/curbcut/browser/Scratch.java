package org.curbcut.browser;

import java.io.IOException;
import java.nio.file.Path;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.TemporaryFolder;
import org.jspecify.annotations.Nullable;

/** A browser's temporary folder. A killed driver cannot remove its own files, so we do. */
final class Scratch {
  static final Path PARENT = Path.of(System.getProperty("java.io.tmpdir"));

  /** Chromium keeps its shared memory there, and its tabs crash when that cannot grow. */
  private static final long LEAST_FREE_BYTES = 16L * 1024 * 1024;

  private @Nullable TemporaryFolder folder;

  static boolean isDiskFull() {
    return PARENT.toFile().getUsableSpace() < LEAST_FREE_BYTES;
  }

  synchronized Path create() {
    try {
      folder = new TemporaryFolder(PARENT, "curbcut-browser");
      return folder.path();
    } catch (IOException e) {
      throw new InputException("Cannot make a temporary folder: " + Causes.root(e), e);
    }
  }

  synchronized void delete() {
    if (folder != null) {
      folder.close();
    }
  }
}
