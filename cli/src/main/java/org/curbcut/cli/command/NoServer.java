package org.curbcut.cli.command;

import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Tells a user who names a server that a command cannot use one. */
final class NoServer {
  @Option(names = "--server", paramLabel = "URL", hidden = true)
  private @Nullable String url;

  /** For a command that only reads files, and so does the same wherever runs are made. */
  void refuseOption(String why) {
    if (url != null) {
      throw new InputException(why + " Leave out --server.");
    }
  }

  /** For a command that would use this machine's browser or keys in place of the server's. */
  void refuse(Settings settings, String why) {
    refuseOption(why);
    if (settings.get("CURBCUT_SERVER").isPresent()) {
      throw new InputException(why + " To run it here, put CURBCUT_SERVER= before the command.");
    }
  }
}
