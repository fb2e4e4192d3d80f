package org.curbcut.cli.command;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.curbcut.cli.terminal.ProgressDisplay;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.score.Progress;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.store.StoreException;
import org.jspecify.annotations.Nullable;

/** Watches the progress that the scorer stores, until the pass ends or cannot go on. */
final class Follower {
  private static final Duration POLL = Duration.ofMillis(50);

  /** How long a pass may stand still after an outage. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** How long before we ask whether any node is listening. */
  private static final Duration SILENCE = Duration.ofSeconds(20);

  private final RunStore run;
  private final Terminal terminal;
  private final StopSignal stop;
  private final Clock clock = Clock.systemUTC();
  private final AtomicReference<@Nullable Instant> troubledSince = new AtomicReference<>();

  private volatile boolean lost;

  Follower(RunStore run, Terminal terminal, StopSignal stop) {
    this.run = run;
    this.terminal = terminal;
    this.stop = stop;
  }

  void trouble(String message) {
    if (!stop.received() && troubledSince.compareAndSet(null, clock.instant())) {
      terminal.notice(message);
    }
  }

  /** A message of this pass was lost, so it would never finish. */
  void giveUp(String reason) {
    terminal.notice(reason);
    lost = true;
  }

  /** Returns true if every row is done, or left for a later pass. */
  boolean follow(int pass, boolean inCluster) {
    ProgressDisplay display = new ProgressDisplay(terminal, clock);
    Instant askAt = inCluster ? clock.instant().plus(SILENCE) : Instant.MAX;
    Set<String> told = new HashSet<>();
    int done = -1;
    while (!stop.await(POLL) && !lost && !outOfPatience()) {
      Progress progress = read().filter(stored -> stored.pass() >= pass).orElse(null);
      if (progress != null) {
        display.show(progress);
        progress.deferred().keySet().stream().filter(told::add).forEach(terminal::notice);
        if (progress.settled()) {
          return true;
        }
        if (progress.reached() != done) {
          askAt = done < 0 ? askAt : Instant.MAX;
          done = progress.reached();
          troubledSince.set(null);
        }
      }
      if (clock.instant().isAfter(askAt)) {
        terminal.notice(
            "No row has come back yet. Are a dispatcher, a worker and a scorer serving, on the same"
                + " store?");
        askAt = Instant.MAX;
      }
    }
    return false;
  }

  private boolean outOfPatience() {
    Instant since = troubledSince.get();
    return since != null && clock.instant().isAfter(since.plus(PATIENCE));
  }

  private Optional<Progress> read() {
    try {
      return run.progress();
    } catch (StoreException e) {
      trouble(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }
}
