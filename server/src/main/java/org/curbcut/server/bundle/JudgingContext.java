package org.curbcut.server.bundle;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.probes.inspect.Inspector;
import org.curbcut.probes.tool.BrowserInspector;

/** The runs that a judge can work on, here or on a server, and this machine's browser. */
public final class JudgingContext implements AutoCloseable {
  private final ObjectStore store;
  private final RunAccess runs;
  private final BrowserInspector inspector;

  /** Starts no browser until one is needed. */
  public JudgingContext(Settings settings, RunAccess runs, Consumer<String> notices) {
    this.runs = runs;
    this.store = runs.store();
    this.inspector = new BrowserInspector(settings, store, new SimpleMeterRegistry(), 1, notices);
  }

  public ObjectStore store() {
    return store;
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
