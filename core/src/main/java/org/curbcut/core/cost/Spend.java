package org.curbcut.core.cost;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.LongUnaryOperator;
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

  /** One call that was turned away, and not billed. */
  public static final Spend UNBILLED = new Spend(1, Usage.NONE, BigDecimal.ZERO);

  /** One call whose cost was not reported. */
  public static final Spend UNKNOWN = new Spend(1, Usage.NONE, null);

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

  /** One of {@code parts} shares, which are as even as can be and add up to exactly this. */
  public Spend share(int index, int parts) {
    LongUnaryOperator split = whole -> whole / parts + (index < whole % parts ? 1 : 0);
    BigDecimal dollars = usd;
    if (usd != null) {
      BigDecimal each = usd.divide(BigDecimal.valueOf(parts), 12, RoundingMode.DOWN);
      dollars = index == 0 ? usd.subtract(each.multiply(BigDecimal.valueOf(parts - 1L))) : each;
    }
    return new Spend(
        (int) split.applyAsLong(calls),
        new Usage(
            split.applyAsLong(usage.input()),
            split.applyAsLong(usage.cacheRead()),
            split.applyAsLong(usage.cacheWrite()),
            split.applyAsLong(usage.output()),
            split.applyAsLong(usage.reasoning())),
        dollars,
        (int) split.applyAsLong(unsettled));
  }
}
