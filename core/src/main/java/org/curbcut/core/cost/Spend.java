package org.curbcut.core.cost;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Model calls, their tokens and their cost.
 *
 * @param usd null when a price or a token count is missing: unknown is never zero
 */
public record Spend(int calls, Usage usage, @Nullable BigDecimal usd) {
  public static final Spend NONE = new Spend(0, Usage.NONE, BigDecimal.ZERO);

  public Spend {
    usd = usd == null ? null : usd.stripTrailingZeros();
  }

  public Spend plus(Spend other) {
    BigDecimal sum = usd == null || other.usd == null ? null : usd.add(other.usd);
    return new Spend(calls + other.calls, usage.plus(other.usage), sum);
  }
}
