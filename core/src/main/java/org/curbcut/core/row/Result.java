package org.curbcut.core.row;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The answer to "does this page violate this criterion?". */
public enum Result {
  /** Violated, with evidence. */
  TRUE,
  /** Inspected in full, and no violation found. */
  FALSE,
  /** The evidence does not settle it. */
  UNDETERMINED,
  /** The task did not finish. */
  ERROR;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
