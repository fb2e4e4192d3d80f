package org.curbcut.cli.command;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.curbcut.cli.client.ApiClient;
import org.curbcut.cli.terminal.PrunedText;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.prune.Age;
import org.curbcut.dispatcher.prune.DefaultReports;
import org.curbcut.dispatcher.prune.Pruned;
import org.curbcut.dispatcher.prune.Pruner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "prune",
    description = "Remove the pages, evidence and default reports that no run uses, and old runs.")
final class Prune implements Callable<Integer> {
  @Option(
      names = "--older-than",
      paramLabel = "AGE",
      description =
          "Also delete the runs that were created longer ago, such as 30d, 12h or 2w. Running runs"
              + " stay.")
  private @Nullable String olderThan;

  @Option(names = "--dry-run", description = "Say what would be removed, and change nothing.")
  private boolean dryRun;

  @Option(names = "--json", description = "Print the runs, counts and bytes as an object.")
  private boolean json;

  @Mixin private ServerOption server;

  private final Settings settings;
  private final Terminal terminal;

  Prune(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Duration age = olderThan == null ? null : Age.parse("--older-than", olderThan);
    Pruned pruned =
        server
            .connect(settings)
            .map(this::onServer)
            .orElseGet(
                () ->
                    new Pruner(ObjectStore.open(settings), settings, Clock.systemUTC())
                        .prune(age, dryRun));
    if (json) {
      terminal.json(pruned);
    } else {
      terminal.result(PrunedText.of(pruned));
    }
    return Curbcut.FINISHED;
  }

  /** The reports of a server's runs are on this machine. */
  private Pruned onServer(ApiClient remote) {
    Pruned pruned = remote.prune(olderThan, dryRun);
    List<String> going = pruned.runs().stream().filter(RunStore::isId).toList();
    return pruned.plusReports(new DefaultReports(settings).prune(remote.store(), going, dryRun));
  }
}
