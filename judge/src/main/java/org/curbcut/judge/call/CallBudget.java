package org.curbcut.judge.call;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.curbcut.core.budget.BudgetAccount;
import org.curbcut.core.cost.Price;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.judge.model.Paused;
import org.curbcut.judge.model.TokenBounds;
import org.jspecify.annotations.Nullable;

/** A run's budget as one node sees it: each call is paid for in advance, at its worst. */
final class CallBudget {
  /**
   * Leave to make one call.
   *
   * @param maxOutput the limit that the hold assumes; null if there is no budget
   * @param reduced whether the limit is lower than usual, since this is the last of the money
   * @param margin by how much the hold exceeds our bounds
   */
  record Grant(BigDecimal hold, @Nullable Integer maxOutput, boolean reduced, BigDecimal margin) {}

  private final @Nullable BudgetAccount account;

  /** By how much a model's server has billed over our bounds. */
  private final Map<ModelSpec, BigDecimal> overruns = new ConcurrentHashMap<>();

  private volatile @Nullable String exhausted;

  CallBudget(@Nullable BudgetAccount account) {
    this.account = account;
  }

  /** Once the budget has failed to cover one call, no row begins, however cheap its model. */
  void checkLeft() {
    String reason = exhausted;
    if (reason != null) {
      throw new Paused(reason);
    }
  }

  Grant reserve(ModelSpec model, long input) {
    if (account == null) {
      return new Grant(BigDecimal.ZERO, null, false, BigDecimal.ONE);
    }
    Price price = requireNonNull(model.price(), "a run with a budget has every price");
    BigDecimal margin = overruns.getOrDefault(model, BigDecimal.ONE);
    IntFunction<BigDecimal> worst = output -> price.worst(input, output).multiply(margin);
    int output = TokenBounds.output(model);
    int least = TokenBounds.leastOutput(model);
    BigDecimal hold =
        account.reserve(worst.apply(output), worst.apply(least)).orElseThrow(this::exhaust);
    if (hold.compareTo(worst.apply(output)) >= 0) {
      return new Grant(hold, output, false, margin);
    }
    BigDecimal eachToken = worst.apply(1).subtract(worst.apply(0));
    return new Grant(
        hold,
        least + hold.subtract(worst.apply(least)).divideToIntegralValue(eachToken).intValue(),
        true,
        margin);
  }

  void settle(ModelSpec model, Grant grant, Spend spend) {
    if (account == null) {
      return;
    }
    BigDecimal cost = spend.usd() == null || spend.unsettled() > 0 ? grant.hold() : spend.usd();
    if (cost.compareTo(grant.hold()) > 0 && grant.hold().signum() > 0) {
      overruns.merge(
          model,
          cost.multiply(grant.margin()).divide(grant.hold(), 2, RoundingMode.UP),
          BigDecimal::max);
    }
    account.settle(grant.hold(), cost);
  }

  Paused exhaust() {
    String reason =
        "What is left of the budget of $%s does not cover another call at its worst. Go on with a higher --budget."
            .formatted(requireNonNull(account).cap().toPlainString());
    exhausted = reason;
    return new Paused(reason);
  }
}
