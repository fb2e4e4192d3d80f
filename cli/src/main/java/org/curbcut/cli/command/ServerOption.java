package org.curbcut.cli.command;

import java.util.Optional;
import org.curbcut.cli.api.Server;
import org.curbcut.core.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice of a cluster's API in place of this machine's store. */
final class ServerOption {
  @Option(
      names = "--server",
      paramLabel = "URL",
      description =
          "Use this dispatcher, with the token in $$CURBCUT_TOKEN. Default: $$CURBCUT_SERVER.")
  private @Nullable String url;

  boolean given() {
    return url != null;
  }

  /** The server, if one is named. */
  Optional<Server> connect(Settings settings) {
    return Optional.ofNullable(url)
        .or(() -> settings.get("CURBCUT_SERVER"))
        .map(address -> new Server(address, settings));
  }
}
