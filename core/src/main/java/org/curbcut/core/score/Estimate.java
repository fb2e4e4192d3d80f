package org.curbcut.core.score;

import org.jspecify.annotations.Nullable;

/** A figure and its 95% interval. Each is null where it is undefined. */
public record Estimate(@Nullable Double value, @Nullable Double low, @Nullable Double high) {
  /** The three ratios, or the differences in them. */
  public record Ratios(Estimate precision, Estimate recall, Estimate f1) {}
}
