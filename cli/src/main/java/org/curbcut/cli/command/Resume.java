package org.curbcut.cli.command;

import java.math.BigDecimal;
import java.util.concurrent.Callable;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.score.Progress;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.dispatcher.Passes;
import org.curbcut.scorer.Tally;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "resume", description = "Finish a run, and write its files again.")
final class Resume implements Callable<Integer> {
  @Parameters(paramLabel = "RUN", description = "An id from `curbcut runs`.")
  private String id;

  @Option(names = "--retry-errors", description = "Also try the rows that ended in an error.")
  private boolean retryErrors;

  @Option(
      names = "--budget",
      paramLabel = "USD",
      description = "A new cap on the whole run, what it has cost so far included.")
  private @Nullable BigDecimal budget;

  @Mixin private PassOptions pass;

  private final Settings settings;
  private final Terminal terminal;

  Resume(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ObjectStore store = ObjectStore.open(settings);
    RunStore run = new RunStore(store, id);
    if (!run.exists()) {
      throw new InputException(
          "There is no run " + id + " in " + store.location() + ". `curbcut runs` lists them.");
    }
    Pass next = new Pass(settings, terminal, store, run, pass);
    OutFolder.check(next.out());
    Progress stored = Tally.load(run).progress();
    if (stored.finished() && !(retryErrors && stored.errors() > 0)) {
      return next.conclude(false);
    }
    pass.check(run.brief(), settings, terminal);
    if (budget != null) {
      Passes.checkIdle(run);
      Budgets.change(run, budget, stored.spend());
    }
    return next.run(retryErrors);
  }
}
