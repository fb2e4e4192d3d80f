package org.curbcut.cli.command;

import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.apache.kafka.common.KafkaException;
import org.curbcut.cli.node.Cluster;
import org.curbcut.cli.node.Node;
import org.curbcut.cli.node.NodeSpec;
import org.curbcut.cli.node.Role;
import org.curbcut.cli.terminal.Summary;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Publisher;
import org.curbcut.core.message.Topics;
import org.curbcut.core.run.RunState;
import org.curbcut.core.score.Progress;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.store.StoreException;
import org.curbcut.dispatcher.Passes;
import org.curbcut.report.RunFiles;
import org.curbcut.scorer.Tally;

/** Takes a stored run through the pipeline once, then writes its files and its summary. */
final class Pass {
  private final Settings settings;
  private final Terminal terminal;
  private final ObjectStore store;
  private final RunStore run;
  private final PassOptions options;

  Pass(Settings settings, Terminal terminal, ObjectStore store, RunStore run, PassOptions options) {
    this.settings = settings;
    this.terminal = terminal;
    this.store = store;
    this.run = run;
    this.options = options;
  }

  Path out() {
    if (options.out != null) {
      return options.out;
    }
    String remembered = run.manifest().out();
    return remembered == null
        ? settings.home().resolve("reports").resolve(run.id())
        : Path.of(remembered);
  }

  /** Returns the exit status. */
  int run(boolean retryErrors) {
    StopSignal stop = new StopSignal();
    RunState state = Passes.begin(run, options.cluster, retryErrors);
    terminal.notice("Run " + run.id());
    terminal.status("Starting…");
    Follower follower = new Follower(run, terminal, stop);
    try {
      return conclude(options.cluster ? inCluster(state, follower) : here(state, follower, stop));
    } catch (StoreException | KafkaException outage) {
      terminal.notice("curbcut: " + outage.getMessage());
      sayHowToFinish();
      return Curbcut.INCOMPLETE;
    }
  }

  private boolean here(RunState state, Follower follower, StopSignal stop) {
    NodeSpec spec =
        new NodeSpec(
            Set.of(Role.values()),
            Topics.privateTo(run.id(), state.pass()),
            options.concurrency,
            null,
            terminal::notice,
            follower::trouble,
            follower::giveUp);
    try (Node node = new Node(spec, options.agents.applyTo(settings), store)) {
      node.awaitBrowser();
      if (!stop.received()) {
        node.publish(new Event.StateChanged(run.id()));
      }
      return follower.follow(state.pass(), false);
    } catch (InputException e) {
      // Ctrl-C reaches a browser that is starting too, and its failure is then no news.
      if (stop.received()) {
        return false;
      }
      throw e;
    } finally {
      Passes.end(run, state);
    }
  }

  private boolean inCluster(RunState state, Follower follower) {
    String kafka = settings.kafka().orElseThrow();
    try {
      Cluster.createTopics(kafka, Topics.CLUSTER);
      try (Publisher publisher = new Publisher(kafka, Topics.CLUSTER)) {
        publisher.publish(new Event.StateChanged(run.id()));
        boolean finished = follower.follow(state.pass(), true);
        if (!finished) {
          Passes.end(run, state);
          publisher.publish(new Event.StateChanged(run.id()));
        }
        return finished;
      }
    } finally {
      Passes.end(run, state);
    }
  }

  /**
   * Writes the run's files and its summary, and returns the exit status.
   *
   * @param scored whether the scorer has seen every stored row; if not, they are counted here
   */
  int conclude(boolean scored) {
    if (!scored) {
      Tally.load(run).store(run);
    }
    Progress progress = run.progress().orElseThrow();
    Path out = out();
    terminal.status("Writing the report…");
    try {
      RunFiles.write(run, out);
    } catch (UncheckedIOException | InputException e) {
      terminal.notice("curbcut: Cannot write the run's files to " + out + ": " + Causes.root(e));
      terminal.notice("The results are stored. Write them with: " + resume("--out DIR"));
      return Curbcut.INCOMPLETE;
    }
    Summary summary = new Summary(run, progress, out);
    if (options.json) {
      terminal.json(summary.json());
    } else {
      terminal.result(
          summary.text(Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime())));
    }
    if (!progress.finished()) {
      sayHowToFinish();
    } else if (progress.errors() > 0) {
      terminal.notice("Try the errors again with: " + resume("--retry-errors"));
    }
    if (progress.violated() > 0 && run.manifest().failOnViolation()) {
      return Curbcut.VIOLATED;
    }
    return progress.finished() && progress.errors() == 0 ? Curbcut.FINISHED : Curbcut.INCOMPLETE;
  }

  private void sayHowToFinish() {
    terminal.notice("Stopped. Finish the run with: " + resume(options.cluster ? "--cluster" : ""));
  }

  private String resume(String option) {
    return (Curbcut.COMMAND + " resume " + run.id() + " " + option).strip();
  }
}
