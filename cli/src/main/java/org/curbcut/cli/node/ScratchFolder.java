package org.curbcut.cli.node;

import java.io.IOException;
import java.nio.file.Path;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.TemporaryFolder;

/** A temporary folder under {@code CURBCUT_HOME}. */
public final class ScratchFolder implements AutoCloseable {
  private final TemporaryFolder folder;

  public ScratchFolder(Settings settings) {
    Path parent = settings.home().resolve("tmp");
    try {
      this.folder = new TemporaryFolder(parent, "");
    } catch (IOException e) {
      throw new InputException(
          "Cannot write to " + parent + " (" + e + "). Set CURBCUT_HOME to a writable folder.", e);
    }
  }

  public Path path() {
    return folder.path();
  }

  @Override
  public void close() {
    folder.close();
  }
}
