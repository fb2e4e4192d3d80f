package org.curbcut.cli.command;

import java.time.Clock;
import java.util.concurrent.Callable;
import org.curbcut.cli.client.ApiClient;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.prune.DefaultReports;
import org.curbcut.dispatcher.prune.Pruner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "delete",
    description =
        "Delete a run, with its default report and the pages and evidence that only it uses.")
final class Delete implements Callable<Integer> {
  @Parameters(paramLabel = "RUN", description = "An id from `curbcut runs`.")
  private String id;

  @Mixin private ServerOption server;

  private final Settings settings;
  private final Terminal terminal;

  Delete(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ApiClient remote = server.connect(settings).orElse(null);
    if (remote != null) {
      remote.delete(id);
      var unused = new DefaultReports(settings).remove(id, false);
    } else {
      ObjectStore store = ObjectStore.open(settings);
      Pruner pruner = new Pruner(store, settings, Clock.systemUTC());
      pruner.delete(pruner.isDeleting(id) ? new RunStore(store, id) : Runs.find(store, id));
    }
    terminal.result("Run " + id + " is deleted.");
    return Curbcut.FINISHED;
  }
}
