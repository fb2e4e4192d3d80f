package org.curbcut.browser;

/** One of our scripts threw, or the frame that it was to run in has gone. */
public final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ScriptException(String message) {
    super(message);
  }
}
