package org.curbcut.browser;

/** A call that cannot be carried out as asked. The message tells the caller how to mend it. */
public final class ToolRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ToolRefusal(String message) {
    super(message);
  }
}
