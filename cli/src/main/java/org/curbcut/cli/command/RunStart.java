package org.curbcut.cli.command;

import java.time.Clock;
import org.curbcut.cli.client.ApiClient;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.run.Brief;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.intake.Intake;
import org.curbcut.dispatcher.intake.Workload;
import org.curbcut.server.trial.BrowserTrial;
import org.jspecify.annotations.Nullable;

/** Stores a new run, here or on a server, and takes it through its first pass. */
final class RunStart implements AutoCloseable {
  private final Settings settings;
  private final Terminal terminal;
  private final PassOptions pass;
  private final @Nullable ApiClient server;
  private final Brief brief;
  private final BrowserTrial trial;

  /** {@code server} is null for our own store. */
  RunStart(
      Settings settings,
      Terminal terminal,
      PassOptions pass,
      @Nullable ApiClient server,
      Brief brief) {
    this.settings = settings;
    this.terminal = terminal;
    this.pass = pass;
    this.server = server;
    this.brief = brief;
    this.trial =
        new BrowserTrial(
            settings,
            () -> server == null ? ObjectStore.open(settings) : server.store(),
            brief.limits().pageSeconds(),
            terminal::notice,
            terminal::status);
  }

  RunStore store(Workload workload) {
    boolean gated = pass.gate.onAnyViolation();
    return server == null
        ? new Intake(ObjectStore.open(settings), Clock.systemUTC(), trial, terminal::notice)
            .accept(workload, brief, pass.out, gated)
        : server.submit(workload, brief, gated, trial, terminal::notice);
  }

  /** Returns the exit status. */
  int follow(RunStore run) {
    if (server != null || pass.cluster) {
      trial.close();
    }
    return server == null
        ? new DirectPass(settings, terminal, ObjectStore.open(settings), run, pass)
            .takingBrowsers(trial::handOver)
            .run(false)
        : new RemotePass(settings, terminal, server, run, pass).follow(1, true);
  }

  @Override
  public void close() {
    trial.close();
  }
}
