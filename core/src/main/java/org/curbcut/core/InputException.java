package org.curbcut.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Input or set-up that the user must mend. The message names the cause and the place, and is shown
 * as it is, with no stack trace.
 */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A file that could not be opened, with the reason in plain words. */
  public static InputException unreadable(String what, Path file, IOException cause) {
    String reason;
    if (cause instanceof NoSuchFileException) {
      reason = "no such file";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (Files.isDirectory(file)) {
      reason = "it is a folder";
    } else {
      reason = String.valueOf(cause.getMessage());
    }
    return new InputException("Cannot read " + what + " " + file + ": " + reason + ".", cause);
  }
}
