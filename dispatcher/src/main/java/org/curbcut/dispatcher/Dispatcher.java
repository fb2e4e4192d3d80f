package org.curbcut.dispatcher;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Task;
import org.curbcut.core.run.RunState;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fans each active run out into tasks. It keeps nothing that the store does not hold, so it can be
 * restarted at any time.
 */
public final class Dispatcher {
  /** The tasks out at a time for one run, so that a small run is not stuck behind a large one. */
  public static final int WINDOW = 256;

  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  private final ObjectStore store;
  private final Consumer<List<Task>> send;
  private final Counter released;
  private final Map<String, Window> windows = new HashMap<>();

  /** {@code send} returns once the tasks are safely queued. */
  public Dispatcher(ObjectStore store, Consumer<List<Task>> send, MeterRegistry metrics) {
    this.store = store;
    this.send = send;
    this.released = metrics.counter("curbcut.tasks.released");
    Gauge.builder("curbcut.tasks.outstanding", this::outstanding).register(metrics);
  }

  /** Forgets all windows, and takes up the cluster's active runs from what the store holds now. */
  public synchronized void recover() {
    windows.clear();
    for (RunStore run : RunStore.all(store)) {
      try {
        if (run.state().owner() == null) {
          handle(new Event.StateChanged(run.id()));
        }
      } catch (InputException unreadable) {
        LOG.error("Leaving out run {}: {}", run.id(), unreadable.getMessage());
      }
    }
  }

  public synchronized void handle(Event event) {
    Window window = windows.get(event.run());
    if (window == null || event instanceof Event.StateChanged) {
      RunStore run = new RunStore(store, event.run());
      RunState state = run.state();
      if (!state.active()) {
        windows.remove(run.id());
        return;
      }
      if (window == null || window.pass() != state.pass()) {
        window = new Window(run, state, WINDOW);
        windows.put(run.id(), window);
      }
    }
    if (event instanceof Event.Answered answer) {
      window.answered(answer);
    } else if (event instanceof Event.Deferred row) {
      window.deferred(row);
    }
    window.release(
        tasks -> {
          send.accept(tasks);
          released.increment(tasks.size());
        });
    if (window.outstanding() == 0) {
      windows.remove(event.run());
    }
  }

  private synchronized int outstanding() {
    return windows.values().stream().mapToInt(Window::outstanding).sum();
  }
}
