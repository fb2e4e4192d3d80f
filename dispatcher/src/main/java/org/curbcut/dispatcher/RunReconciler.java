package org.curbcut.dispatcher;

import java.time.Duration;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.message.Event;
import org.curbcut.core.run.RunState;
import org.curbcut.core.runstore.ClusterPasses;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a cluster's runs going when a message is lost, by comparing them with the store. */
public final class RunReconciler implements Runnable {
  /** The time between two rounds. */
  public static final Duration PAUSE = Duration.ofSeconds(30);

  private static final Logger LOG = LoggerFactory.getLogger(RunReconciler.class);

  private final ObjectStore store;
  private final Dispatcher dispatcher;
  private final Consumer<Event> publish;

  public RunReconciler(ObjectStore store, Dispatcher dispatcher, Consumer<Event> publish) {
    this.store = store;
    this.dispatcher = dispatcher;
    this.publish = publish;
  }

  @Override
  public void run() {
    ClusterPasses passes = new ClusterPasses(store);
    for (ClusterPasses.Pass pass : passes.passes()) {
      try {
        if (dispatcher.owns(pass.run()) && isOver(pass)) {
          passes.remove(pass);
        }
      } catch (InputException unreadable) {
        LOG.error("Leaving out run {}: {}", pass.run(), unreadable.getMessage());
      }
    }
    dispatcher.resendOverdue();
  }

  private boolean isOver(ClusterPasses.Pass pass) {
    RunStore run = new RunStore(store, pass.run());
    RunState state = run.state();
    Event changed = new Event.StateChanged(run.id());
    boolean idle = dispatcher.outstanding(run.id()) == 0;
    dispatcher.handle(changed);
    if (state.pass() == pass.number() && state.active()) {
      if (idle) {
        // The scorer, which ends the pass, may have missed its start or its last row.
        publish.accept(changed);
      }
      return false;
    }
    return state.pass() >= pass.number() || !run.exists();
  }
}
