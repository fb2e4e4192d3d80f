package org.curbcut.core.score;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/** Every condition on the same part of the rows. */
public record Subset(String name, List<Entry> conditions) {
  /** One condition, by its name. */
  public record Entry(String name, @JsonUnwrapped Counts counts) {}
}
