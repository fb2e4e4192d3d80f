package org.curbcut.core;

/** Shortens text for display. */
public final class Texts {
  private Texts() {}

  /** Text of over {@code most} characters ends in an ellipsis, and no surrogate pair is split. */
  public static String cut(String text, int most) {
    return text.length() <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(most, -1)) + "…";
  }
}
