package org.curbcut.cli.command;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;

/** Turns the first Ctrl-C or SIGTERM into a request to stop. A second one ends the process. */
final class StopSignal {
  private final CompletableFuture<Void> received = new CompletableFuture<>();

  StopSignal() {
    for (String name : List.of("INT", "TERM")) {
      Signals.register(
          name,
          () -> {
            if (!received.complete(null)) {
              Runtime.getRuntime().halt(Curbcut.INCOMPLETE);
            }
          });
    }
  }

  boolean received() {
    return received.isDone();
  }

  /** Acts as if the signal had come. */
  void raise() {
    received.complete(null);
  }

  void await() {
    received.join();
  }

  /** Waits at most this long, and says whether the signal has come. */
  boolean await(Duration time) {
    received.copy().completeOnTimeout(null, time.toMillis(), TimeUnit.MILLISECONDS).join();
    return received();
  }
}
