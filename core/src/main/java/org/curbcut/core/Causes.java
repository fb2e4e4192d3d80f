package org.curbcut.core;

/** Puts an exception into words for a message. */
public final class Causes {
  private Causes() {}

  /** The first line of the innermost message, or the innermost type's name if none has one. */
  public static String root(Throwable thrown) {
    String words = thrown.getClass().getSimpleName();
    for (Throwable t = thrown; t != null; t = t.getCause()) {
      if (t.getMessage() != null && !t.getMessage().isBlank()) {
        words = t.getMessage().strip().lines().findFirst().orElse(words);
      }
    }
    return words;
  }
}
