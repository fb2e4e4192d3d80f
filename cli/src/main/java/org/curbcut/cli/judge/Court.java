package org.curbcut.cli.judge;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.function.Consumer;
import org.curbcut.cli.api.Server;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.probes.inspect.Inspector;
import org.curbcut.probes.tool.BrowserInspector;
import org.jspecify.annotations.Nullable;

/** The runs that a judge can work on, here or on a server, and this machine's browser. */
public final class Court implements AutoCloseable {
  private final ObjectStore store;
  private final @Nullable Server server;
  private final BrowserInspector inspector;

  /** Starts no browser until one is needed. {@code server} is null for our own store. */
  public Court(Settings settings, @Nullable Server server, Consumer<String> notices) {
    this.server = server;
    this.store = server == null ? ObjectStore.open(settings) : server.store();
    this.inspector = new BrowserInspector(settings, store, new SimpleMeterRegistry(), 1, notices);
  }

  public ObjectStore store() {
    return store;
  }

  public Inspector inspector() {
    return inspector;
  }

  public @Nullable Server server() {
    return server;
  }

  /**
   * The rows of a run.
   *
   * @throws InputException if there is no such run
   */
  public Docket docket(String id) {
    RunStore run = new RunStore(store, id);
    if (!run.exists()) {
      throw new InputException(
          "There is no run " + id + " in " + store.location() + ". `curbcut runs` lists them.");
    }
    return new Docket(run, inspector, server);
  }

  @Override
  public void close() {
    inspector.close();
  }
}
