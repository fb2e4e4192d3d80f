package org.curbcut.cli.sweep;

import org.curbcut.core.InputException;

/** Checks numeric options. */
public final class Ranges {
  public static final int MAX_CONCURRENCY = 256;

  private Ranges() {}

  public static int within(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new InputException(
          "%s must be from %d to %d, not %d.".formatted(option, least, most, value));
    }
    return value;
  }
}
