package org.curbcut.dispatcher.sweep;

import org.curbcut.core.InputException;

/** Checks numeric options. */
public final class Ranges {
  public static final int MAX_CONCURRENCY = 256;
  public static final int MAX_CONDITIONS = 500;
  public static final int MAX_STEPS = 1000;
  public static final int MAX_REPEATS = 100;
  public static final int DAY_SECONDS = 86_400;

  private Ranges() {}

  public static int within(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new InputException(
          "%s must be from %d to %d, not %d.".formatted(option, least, most, value));
    }
    return value;
  }
}
