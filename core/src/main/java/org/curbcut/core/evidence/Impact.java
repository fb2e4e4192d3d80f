package org.curbcut.core.evidence;

import java.util.Locale;

/** How badly a violation hurts a user, worst first. It says nothing about how sure we are. */
public enum Impact {
  CRITICAL,
  SERIOUS,
  MODERATE,
  MINOR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
