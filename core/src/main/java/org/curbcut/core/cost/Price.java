package org.curbcut.core.cost;

import java.math.BigDecimal;

/** US dollars for one token of each bucket of {@link Usage}. */
public record Price(
    BigDecimal input,
    BigDecimal cacheRead,
    BigDecimal cacheWrite,
    BigDecimal output,
    BigDecimal reasoning) {

  public BigDecimal of(Usage usage) {
    return times(input, usage.input())
        .add(times(cacheRead, usage.cacheRead()))
        .add(times(cacheWrite, usage.cacheWrite()))
        .add(times(output, usage.output()))
        .add(times(reasoning, usage.reasoning()));
  }

  private static BigDecimal times(BigDecimal price, long tokens) {
    return price.multiply(BigDecimal.valueOf(tokens));
  }
}
