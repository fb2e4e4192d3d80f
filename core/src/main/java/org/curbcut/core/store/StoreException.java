package org.curbcut.core.store;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import org.curbcut.core.Causes;

/** The object store failed. The work in hand is not at fault and can be tried again. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StoreException(String action, String key, String location, Exception cause) {
    super("Cannot %s %s in %s: %s".formatted(action, key, location, reason(cause)), cause);
  }

  /** These two exceptions have only a path as their message. */
  private static String reason(Exception cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    return cause instanceof FileAlreadyExistsException
        ? cause.getMessage() + " is not a folder"
        : Causes.root(cause);
  }
}
