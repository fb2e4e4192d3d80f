package org.curbcut.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.curbcut.cli.terminal.Summary;
import org.curbcut.cli.terminal.Table;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.cli.terminal.Words;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.run.RunState;
import org.curbcut.core.score.Progress;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.dispatcher.Passes;
import org.curbcut.scorer.Tally;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "runs", description = "List the stored runs, newest first.")
final class Runs implements Callable<Integer> {
  private static final int SOURCE_WIDTH = 50;

  @Option(names = "--json", description = "Print an array of objects.")
  private boolean json;

  private final Settings settings;
  private final Terminal terminal;

  private record Listed(
      Manifest manifest, List<String> conditions, String status, Progress progress) {}

  Runs(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ObjectStore store = ObjectStore.open(settings);
    List<Listed> runs = new ArrayList<>();
    for (RunStore run : RunStore.all(store)) {
      try {
        runs.add(list(run));
      } catch (InputException unreadable) {
        terminal.notice("Leaving out " + run.id() + ": " + unreadable.getMessage());
      }
    }
    runs.sort(Comparator.comparing((Listed run) -> run.manifest().createdAt()).reversed());
    if (json) {
      terminal.json(runs.stream().map(Runs::json).toList());
    } else if (runs.isEmpty()) {
      terminal.result("There are no runs in " + store.location() + ".");
    } else {
      Table table = new Table().row("Run", "Status", "Rows", "Violated", "Errors", "Cost", "Input");
      for (Listed run : runs) {
        Progress p = run.progress();
        table.row(
            run.manifest().id(),
            run.status(),
            p.done() + "/" + p.total(),
            p.violated(),
            p.errors(),
            Words.dollars(p.spend().usd()),
            run.manifest().command() + " " + Words.clip(run.manifest().source(), SOURCE_WIDTH));
      }
      terminal.result(table.toString());
    }
    return Curbcut.FINISHED;
  }

  private static Listed list(RunStore run) {
    RunState state = run.state();
    // The stored progress of a killed run can be behind its rows.
    Progress progress =
        run.progress()
            .filter(p -> p.finished() && p.pass() == state.pass())
            .orElseGet(() -> Tally.load(run).progress());
    String unfinished = Passes.underway(state) ? "running" : "stopped";
    List<String> conditions = run.brief().conditions().stream().map(Condition::name).toList();
    return new Listed(
        run.manifest(), conditions, progress.finished() ? "finished" : unfinished, progress);
  }

  private static ObjectNode json(Listed run) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("id", run.manifest().id())
            .put("status", run.status())
            .put("created_at", run.manifest().createdAt().toString())
            .put("command", run.manifest().command())
            .put("source", run.manifest().source());
    run.conditions().forEach(json.putArray("condition_names")::add);
    Summary.counts(json, run.progress());
    return json;
  }
}
