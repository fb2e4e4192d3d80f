package org.curbcut.cli.command;

import java.util.Optional;
import java.util.function.Consumer;
import org.curbcut.cli.client.ApiClient;
import org.curbcut.cli.client.RemoteRunAccess;
import org.curbcut.core.Settings;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.server.bundle.JudgingContext;
import org.curbcut.server.bundle.LocalRunAccess;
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
  Optional<ApiClient> connect(Settings settings) {
    return Optional.ofNullable(url)
        .or(() -> settings.get("CURBCUT_SERVER"))
        .map(address -> new ApiClient(address, settings));
  }

  /** What an outside judge works on: the runs of {@code server}, or our own if that is null. */
  static JudgingContext judging(
      @Nullable ApiClient server, Settings settings, Consumer<String> notices) {
    return new JudgingContext(
        settings,
        server == null
            ? new LocalRunAccess(ObjectStore.open(settings), notices)
            : new RemoteRunAccess(server),
        notices);
  }
}
