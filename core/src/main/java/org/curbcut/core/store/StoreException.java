package org.curbcut.core.store;

/** The object store failed. The work in hand is not at fault and can be tried again. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  StoreException(String action, String key, String location, Exception cause) {
    super("Cannot %s %s in %s: %s".formatted(action, key, location, cause), cause);
  }
}
