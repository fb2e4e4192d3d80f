package org.curbcut.core.evidence;

import java.util.Locale;

/** What a check rests on, which limits what it may conclude. */
public enum Basis {
  /** A measurement, or a fact of the browser's: a ratio, a name, where focus went. */
  MEASURED,
  /** A list whose members always fail, such as a tool's default title. Others may fail too. */
  CLOSED_LIST,
  /** Words, class names, patterns over source code, or a convention of design. */
  WORDING;

  public boolean allows(Item.Kind kind) {
    return switch (kind) {
      case VIOLATION -> this != WORDING;
      case PASS -> this == MEASURED;
      case CANDIDATE, NOTE -> true;
    };
  }

  /** As a reader sees it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
