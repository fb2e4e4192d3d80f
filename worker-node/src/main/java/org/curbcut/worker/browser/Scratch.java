package org.curbcut.worker.browser;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.curbcut.core.Causes;
import org.curbcut.core.FileTrees;
import org.curbcut.core.InputException;
import org.jspecify.annotations.Nullable;

/** A browser's temporary folder. A killed driver cannot remove its own files, so we do. */
final class Scratch {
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
    if (folder != null) {
      FileTrees.delete(folder);
    }
  }
}
