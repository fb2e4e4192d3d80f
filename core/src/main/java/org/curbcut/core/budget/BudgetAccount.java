package org.curbcut.core.budget;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.curbcut.core.Waits;
import org.curbcut.core.message.Outages;

/** One process's account in a run's ledger. Safe for use by many threads. */
public final class BudgetAccount {
  private static final Duration HEARTBEAT = Duration.ofSeconds(4);
  private static final Duration LIFE = HEARTBEAT.multipliedBy(3);
  private static final Duration POLL = Duration.ofMillis(20);

  private final String account = UUID.randomUUID().toString().substring(0, 8);
  private final Ledger ledger;
  private final BigDecimal share;
  private final Outages outages;
  private final Clock clock;

  /** Money is reserved in order of asking, or cheap models would overtake dear ones. */
  private final ReentrantLock queue = new ReentrantLock(true);

  private BigDecimal spent = BigDecimal.ZERO;
  private BigDecimal held = BigDecimal.ZERO;
  private boolean beating;

  /**
   * @param share the part of the cap that this process may hold at once, which is lost if it dies.
   *     It may always hold one call
   */
  public BudgetAccount(Ledger ledger, BigDecimal share, Outages outages, Clock clock) {
    this.ledger = ledger;
    this.share = share;
    this.outages = outages;
    this.clock = clock;
  }

  /**
   * Holds {@code wanted}, waiting while calls in flight may yet free enough. When none can, it
   * holds all that is left if that is at least {@code least}.
   *
   * @return the sum held, which must be {@linkplain #settle settled}; empty if the budget is used
   *     up
   */
  public Optional<BigDecimal> reserve(BigDecimal wanted, BigDecimal least) {
    queue.lock();
    try {
      while (true) {
        synchronized (this) {
          Balance now = outages.get(() -> ledger.balance().orElseThrow());
          BigDecimal sum =
              now.free().compareTo(wanted) >= 0 || now.awaitsCalls(clock.instant())
                  ? wanted
                  : now.free().max(BigDecimal.ZERO);
          if (sum.compareTo(least) < 0) {
            return Optional.empty();
          }
          boolean withinShare =
              held.signum() == 0 || held.add(sum).compareTo(now.cap().multiply(share)) <= 0;
          if (withinShare && hold(sum)) {
            return Optional.of(sum);
          }
        }
        Waits.sleep(POLL);
      }
    } finally {
      queue.unlock();
    }
  }

  /** Ends a hold. {@code cost} is what the call cost, or the whole hold if that is not known. */
  public synchronized void settle(BigDecimal hold, BigDecimal cost) {
    held = held.subtract(hold);
    spent = spent.add(cost);
    publish();
  }

  public BigDecimal cap() {
    return outages.get(() -> ledger.balance().orElseThrow().cap());
  }

  private boolean hold(BigDecimal sum) {
    boolean granted =
        outages.get(
            () ->
                ledger.update(
                    old ->
                        Optional.of(old.with(account, entry(held.add(sum))))
                            .filter(next -> sum.signum() == 0 || next.free().signum() >= 0)));
    if (granted) {
      held = held.add(sum);
      beatLater();
    }
    return granted;
  }

  private void publish() {
    outages.run(() -> ledger.update(old -> Optional.of(old.with(account, entry(held)))));
  }

  private Balance.Account entry(BigDecimal holding) {
    return new Balance.Account(spent, holding, clock.instant().plus(LIFE));
  }

  private void beatLater() {
    if (!beating) {
      beating = true;
      CompletableFuture.delayedExecutor(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS)
          .execute(this::beat);
    }
  }

  private synchronized void beat() {
    beating = false;
    if (held.signum() > 0) {
      publish();
      beatLater();
    }
  }
}
