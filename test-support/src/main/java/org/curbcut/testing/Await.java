package org.curbcut.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for a condition. The deadline is a guard against hangs, not a measure of speed. */
public final class Await {
  private static final Duration DEADLINE = Duration.ofMinutes(6);

  private Await() {}

  public static void until(String what, Callable<Boolean> condition) {
    Instant end = Instant.now().plus(DEADLINE);
    try {
      while (!condition.call()) {
        if (Instant.now().isAfter(end)) {
          throw new AssertionError("Gave up waiting until " + what);
        }
        Thread.sleep(50);
      }
    } catch (Exception e) {
      throw new AssertionError("Failed while waiting until " + what, e);
    }
  }
}
