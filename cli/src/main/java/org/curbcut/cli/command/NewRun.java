package org.curbcut.cli.command;

import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.curbcut.cli.api.Server;
import org.curbcut.cli.sweep.Forecast;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Standard;
import org.curbcut.core.run.Brief;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.dispatcher.intake.Intake;
import org.curbcut.dispatcher.intake.Workload;
import org.curbcut.worker.model.Models;
import org.curbcut.worker.tool.BrowserInspector;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code audit} and {@code bench} share: check everything, store the run, then run it. */
abstract class NewRun implements Callable<Integer> {
  @Option(
      names = "--criteria",
      paramLabel = "LIST",
      split = ",",
      description = "Only these criteria, such as 1.1.1,2.4.*")
  private List<String> criteria = new ArrayList<>();

  @Option(
      names = "--standard",
      paramLabel = "VERSION[-LEVEL]",
      description =
          "Only the criteria of WCAG 2.0, 2.1 or 2.2, such as 2.1 or 2.2-A. The level is AA unless"
              + " given.")
  private @Nullable String standard;

  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "The folder that pages may load assets from.")
  private @Nullable Path root;

  @Option(
      names = "--fail-on",
      paramLabel = "violation",
      description = "Exit with 1 if any row is violated.")
  private @Nullable FailOn failOn;

  @Option(names = "--dry-run", description = "Forecast rows, tokens and cost, and run nothing.")
  private boolean dryRun;

  @Mixin private ConditionOptions conditions;
  @Mixin private PassOptions pass;

  private final Settings settings;
  private final Terminal terminal;

  enum FailOn {
    VIOLATION
  }

  NewRun(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  /** Reads the command's input. {@code chosen} is empty when the user chose no criteria. */
  abstract Workload workload(List<Criterion> chosen, @Nullable Path root);

  @Override
  public Integer call() {
    Workload workload =
        workload(
            standard == null ? Catalog.select(criteria) : Standard.parse(standard).select(criteria),
            root);
    Set<String> asked =
        workload.pages().stream()
            .flatMap(page -> page.criteria().stream())
            .collect(Collectors.toSet());
    Server server = pass.server(settings).orElse(null);
    Brief brief =
        conditions.brief(
            asked,
            pass.agents.applyTo(settings),
            pass.agents.given(),
            server == null ? null : server.offer(),
            terminal::notice);
    if (dryRun) {
      Forecast forecast = Forecast.of(workload, brief, BrowserInspector.allTools());
      if (pass.json) {
        terminal.json(forecast);
      } else {
        terminal.result(forecast.text());
      }
      return Curbcut.FINISHED;
    }
    if (!pass.cluster && server == null) {
      brief.models().forEach(new Models(settings)::check);
    }
    if (pass.out != null) {
      OutFolder.check(pass.out);
    }
    if (server != null) {
      RunStore run = server.submit(workload, brief, failOn != null, terminal::notice);
      return new RemotePass(settings, terminal, server, run, pass).follow(1, true);
    }
    ObjectStore store = ObjectStore.open(settings);
    pass.check(brief, settings, terminal);
    RunStore run =
        new Intake(store, Clock.systemUTC(), terminal::notice)
            .accept(workload, brief, pass.out, failOn != null);
    return new Pass(settings, terminal, store, run, pass).run(false);
  }
}
