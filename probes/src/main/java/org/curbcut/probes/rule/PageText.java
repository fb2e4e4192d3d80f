package org.curbcut.probes.rule;

import org.curbcut.core.Texts;

/** Text that a page gave. */
public final class PageText {
  private static final WordPattern ENGLISH = WordPattern.of("^(en\\b|$)");

  private PageText() {}

  /** Shortened for a message or a fact, as {@code curbcut.cut} does it. */
  public static String cut(String text) {
    return Texts.cut(text, 80);
  }

  /** Whether a {@code lang} attribute names English, or no language. */
  public static boolean isEnglish(String language) {
    return ENGLISH.isIn(language);
  }
}
