package org.curbcut.core.cost;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Model calls, their tokens and their cost.
 *
 * @param usd null when a price or a token count is missing: unknown is never zero
 * @param unsettled the calls that were sent but whose reply was lost. They may have been billed,
 *     and {@code usage} and {@code usd} leave them out
 */
public record Spend(int calls, Usage usage, @Nullable BigDecimal usd, int unsettled) {
  /** One call whose reply has not come. */
  public static final Spend UNSETTLED = new Spend(1, Usage.NONE, BigDecimal.ZERO, 1);

  public static final Spend NONE = new Spend(0, Usage.NONE, BigDecimal.ZERO);

  public Spend {
    usd = usd == null ? null : usd.stripTrailingZeros();
  }

  public Spend(int calls, Usage usage, @Nullable BigDecimal usd) {
    this(calls, usage, usd, 0);
  }

  public Spend plus(Spend other) {
    BigDecimal sum = usd == null || other.usd == null ? null : usd.add(other.usd);
    return new Spend(
        calls + other.calls, usage.plus(other.usage), sum, unsettled + other.unsettled);
  }
}
