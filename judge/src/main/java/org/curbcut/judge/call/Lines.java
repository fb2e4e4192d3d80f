package org.curbcut.judge.call;

import java.math.BigDecimal;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.curbcut.core.budget.Ledger;
import org.curbcut.core.budget.Pace;
import org.curbcut.core.budget.Purse;
import org.curbcut.core.message.Outages;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.store.RunStore;

/** The lines to the models of one pass of a run, on one node. Safe for use by many threads. */
public final class Lines {
  /** The most of a budget that one node of a cluster may hold, and so lose by dying. */
  private static final BigDecimal NODE_SHARE = new BigDecimal("0.1");

  private final RunStore run;
  private final Outages outages;
  private final Clock clock;
  private final BooleanSupplier wanted;
  private final Funds funds;
  private final Map<ModelSpec, Line> lines = new ConcurrentHashMap<>();

  /**
   * @param alone whether no other node works on the run
   * @param wanted false once the pass is over
   */
  public Lines(RunStore run, boolean alone, Outages outages, Clock clock, BooleanSupplier wanted) {
    this.run = run;
    this.outages = outages;
    this.clock = clock;
    this.wanted = wanted;
    Ledger ledger = run.ledger();
    this.funds =
        new Funds(
            ledger.balance().isEmpty()
                ? null
                : new Purse(ledger, alone ? BigDecimal.ONE : NODE_SHARE, outages, clock));
  }

  public Line to(ModelSpec model) {
    return lines.computeIfAbsent(
        model,
        unused -> {
          Pace pace = run.pace(model);
          return new Line(
              model,
              funds,
              () -> outages.get(() -> pace.claim(clock.instant())),
              clock,
              () -> outages.get(wanted::getAsBoolean));
        });
  }
}
