package org.curbcut.browser;

import org.curbcut.core.row.Failure;
import org.jspecify.annotations.Nullable;

/** The page or the browser failed, so the task cannot go on. The message is for the user. */
public final class InspectionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Failure failure;

  public InspectionException(Failure failure, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.failure = failure;
  }

  /** {@link Failure#PAGE} or {@link Failure#BROWSER}. */
  public Failure failure() {
    return failure;
  }
}
