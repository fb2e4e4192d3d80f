package org.curbcut.worker.model;

/** A model call failed. The message never holds a key, and there is no cause that could. */
public final class ModelException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What a failure means for a second try and for the bill. */
  public enum Kind {
    /** The server turned the request down for good. Nothing is billed. */
    REFUSED,
    /** The server was busy or out of reach. Nothing is billed, and a later try may work. */
    BUSY,
    /**
     * The request went out and its reply was lost. It may have been billed, and is worth a retry.
     */
    LOST,
    /** No reply came in time. It may have been billed. */
    TIMEOUT,
    /** The reply was no chat completion. It may have been billed. */
    UNREADABLE
  }

  private final Kind kind;

  ModelException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
