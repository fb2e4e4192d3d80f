package org.curbcut.server.bundle;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.run.Limits;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.intake.Intake;
import org.curbcut.dispatcher.intake.Workload;
import org.curbcut.probes.inspect.Inspector;
import org.curbcut.probes.tool.BrowserInspector;
import org.curbcut.server.trial.BrowserTrial;

/** The runs that a judge can work on, here or on a server, and this machine's browser. */
public final class JudgingContext implements AutoCloseable {
  private final ObjectStore store;
  private final Settings settings;
  private final Consumer<String> notices;
  private final RunAccess runs;
  private final BrowserInspector inspector;

  /** Starts no browser until one is needed. */
  public JudgingContext(Settings settings, RunAccess runs, Consumer<String> notices) {
    this.settings = settings;
    this.notices = notices;
    this.runs = runs;
    this.store = runs.store();
    this.inspector = new BrowserInspector(settings, store, new SimpleMeterRegistry(), 1, notices);
  }

  public ObjectStore store() {
    return store;
  }

  /** Stores pages to look at, without making a run. The keys are their files. */
  public Map<Path, Snapshot> snapshots(Workload workload, ObjectStore into) {
    try (BrowserTrial trial =
        new BrowserTrial(
            settings, () -> into, Limits.DEFAULT.pageSeconds(), notices, status -> {})) {
      Map<Path, Snapshot> stored =
          new Intake(into, Clock.systemUTC(), trial, notices).snapshots(workload);
      trial.handOver(inspector.browsers());
      return stored;
    }
  }

  public Inspector inspector() {
    return inspector;
  }

  public RunAccess runs() {
    return runs;
  }

  /**
   * The rows of a run.
   *
   * @throws InputException if there is no such run
   */
  public JudgedRun open(String id) {
    RunStore run = new RunStore(store, id);
    if (!run.exists()) {
      throw new InputException(
          "There is no run " + id + " in " + store.location() + ". `curbcut runs` lists them.");
    }
    return new JudgedRun(run, inspector, runs);
  }

  @Override
  public void close() {
    inspector.close();
  }
}
