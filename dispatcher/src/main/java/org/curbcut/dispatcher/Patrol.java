package org.curbcut.dispatcher;

import java.time.Duration;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.message.Event;
import org.curbcut.core.run.RunState;
import org.curbcut.core.store.Agenda;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a cluster's runs going when a message is lost, by comparing them with the store. */
public final class Patrol implements Runnable {
  /** The time between two rounds. */
  public static final Duration PAUSE = Duration.ofSeconds(30);

  private static final Logger LOG = LoggerFactory.getLogger(Patrol.class);

  private final ObjectStore store;
  private final Dispatcher dispatcher;
  private final Consumer<Event> publish;
  private boolean adopted;

  public Patrol(ObjectStore store, Dispatcher dispatcher, Consumer<Event> publish) {
    this.store = store;
    this.dispatcher = dispatcher;
    this.publish = publish;
  }

  @Override
  public void run() {
    if (!adopted) {
      RunStore.all(store).forEach(Patrol::adopt);
      adopted = true;
    }
    Agenda agenda = new Agenda(store);
    for (Agenda.Pass pass : agenda.passes()) {
      try {
        if (dispatcher.owns(pass.run()) && isOver(pass)) {
          agenda.remove(pass);
        }
      } catch (InputException unreadable) {
        LOG.error("Leaving out run {}: {}", pass.run(), unreadable.getMessage());
      }
    }
    dispatcher.resendOverdue();
  }

  /** A pass that an older release began is not on the agenda. Claiming it again puts it there. */
  private static void adopt(RunStore run) {
    try {
      RunState state = run.state();
      if (state.active() && state.owner() == null) {
        run.claim(state);
      }
    } catch (InputException unreadable) {
      LOG.error("Leaving out run {}: {}", run.id(), unreadable.getMessage());
    }
  }

  private boolean isOver(Agenda.Pass pass) {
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
