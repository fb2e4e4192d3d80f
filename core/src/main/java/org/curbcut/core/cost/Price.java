package org.curbcut.core.cost;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * US dollars for one token of each bucket of {@link Usage}.
 *
 * @param longContext the dearer rates of a call with much input; null if there are none
 */
public record Price(
    BigDecimal input,
    BigDecimal cacheRead,
    BigDecimal cacheWrite,
    BigDecimal output,
    BigDecimal reasoning,
    @Nullable LongContext longContext) {

  /** Rates for the whole of a call whose input is over {@code above} tokens. */
  public record LongContext(long above, Price price) {}

  public Price(
      BigDecimal input,
      BigDecimal cacheRead,
      BigDecimal cacheWrite,
      BigDecimal output,
      BigDecimal reasoning) {
    this(input, cacheRead, cacheWrite, output, reasoning, null);
  }

  /** The cost of one call. */
  public BigDecimal of(Usage usage) {
    return at(usage.allInput()).flat(usage);
  }

  /** The cost of any number of calls, at these rates whatever their length. */
  public BigDecimal flat(Usage usage) {
    return times(input, usage.input())
        .add(times(cacheRead, usage.cacheRead()))
        .add(times(cacheWrite, usage.cacheWrite()))
        .add(times(output, usage.output()))
        .add(times(reasoning, usage.reasoning()));
  }

  /** The most that a call of this size can cost, whichever buckets its tokens fall in. */
  public BigDecimal worst(long inputTokens, long outputTokens) {
    Price rates = at(inputTokens);
    return times(rates.input.max(rates.cacheRead).max(rates.cacheWrite), inputTokens)
        .add(times(rates.output.max(rates.reasoning), outputTokens));
  }

  private Price at(long inputTokens) {
    return longContext != null && inputTokens > longContext.above()
        ? longContext.price().at(inputTokens)
        : this;
  }

  private static BigDecimal times(BigDecimal price, long tokens) {
    return price.multiply(BigDecimal.valueOf(tokens));
  }
}
