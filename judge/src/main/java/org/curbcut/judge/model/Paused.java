package org.curbcut.judge.model;

/**
 * A row cannot go on in this pass, through no fault of its own. It stays pending. The message is
 * for the user.
 */
public final class Paused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Paused(String reason) {
    super(reason);
  }
}
