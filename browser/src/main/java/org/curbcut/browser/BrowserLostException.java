package org.curbcut.browser;

/** The browser ended under a tab, perhaps through another page's fault. Start over in a new tab. */
public final class BrowserLostException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean suspect;

  BrowserLostException(boolean suspect) {
    super("The browser ended.");
    this.suspect = suspect;
  }

  /** Whether the browser crashed during this tab's own call, so that its page may be the cause. */
  public boolean suspect() {
    return suspect;
  }
}
