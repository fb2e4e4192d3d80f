package org.curbcut.cli.command;

import org.curbcut.core.InputException;

/** Checks numeric options. */
final class Ranges {
  static final int MAX_CONCURRENCY = 256;

  private Ranges() {}

  static int within(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new InputException(
          "%s must be from %d to %d, not %d.".formatted(option, least, most, value));
    }
    return value;
  }
}
