package org.curbcut.browser;

/**
 * Something that the page tried, and that was held back so that the page stays as it is.
 *
 * @param detail the address or the dialog's message; page text
 */
public record Incident(Kind kind, String detail) {
  /** What was tried. */
  public enum Kind {
    NAVIGATION,
    DIALOG,
    POPUP,
    DOWNLOAD
  }

  /** As a sentence. */
  public String describe() {
    return switch (kind) {
      case NAVIGATION -> "The page tried to go to " + detail + " and was held back.";
      case DIALOG -> "The page opened a dialog, which was dismissed: \"" + detail + "\".";
      case POPUP -> "The page tried to open a window at " + detail + ".";
      case DOWNLOAD -> "The page tried to download " + detail + ".";
    };
  }
}
