package org.curbcut.core.run;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A way to answer a row. */
public enum Method {
  /** axe-core alone: true on a violation, else false. */
  AXE,
  /** axe-core and our probes, with no model. */
  PROBES,
  /** A model with browser tools, on every row. */
  WORKER,
  /** The probes, then a model on each row that they leave undetermined. */
  TIERED;

  public boolean usesModel() {
    return this == WORKER || this == TIERED;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
