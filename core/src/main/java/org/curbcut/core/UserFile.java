package org.curbcut.core;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that a user named. It can be read more than once, and only a pipe is held in memory. */
public final class UserFile {
  private static final int MEGABYTE = 1 << 20;

  private final String what;
  private final Path path;
  private final byte @Nullable [] piped;
  private @Nullable Charset unmarked;

  /**
   * @param what the kind of file, for error messages
   * @throws InputException if it is over the limit
   */
  public UserFile(String what, Path path, int maxMegabytes) throws IOException {
    this.what = what;
    this.path = path;
    int limit =
        Files.isRegularFile(path) ? maxMegabytes : Math.min(maxMegabytes, TextFiles.MAX_MEGABYTES);
    try (InputStream in = Files.newInputStream(path)) {
      piped = Files.isRegularFile(path) ? null : in.readNBytes(limit * MEGABYTE + 1);
    }
    if ((piped == null ? Files.size(path) : piped.length) > (long) limit * MEGABYTE) {
      throw new InputException(
          "Cannot read %s %s: it is over the limit of %d MB.".formatted(what, path, limit));
    }
  }

  public Path path() {
    return path;
  }

  public InputStream bytes() throws IOException {
    return piped == null ? Files.newInputStream(path) : new ByteArrayInputStream(piped);
  }

  public byte[] start(int length) throws IOException {
    try (InputStream in = bytes()) {
      return in.readNBytes(length);
    }
  }

  /** Decodes UTF-8 or UTF-16 by its byte order mark, else UTF-8 if valid, else Windows-1252. */
  public BufferedReader text() throws IOException {
    if (unmarked == null) {
      Charset found = TextFiles.unmarkedEncoding(bytes());
      try (Reader text = TextFiles.reader(bytes(), found)) {
        checkIsText(text);
      }
      unmarked = found;
    }
    return new BufferedReader(TextFiles.reader(bytes(), unmarked));
  }

  private void checkIsText(Reader text) throws IOException {
    char[] buffer = new char[8192];
    long line = 1;
    for (int length = text.read(buffer); length >= 0; length = text.read(buffer)) {
      for (int i = 0; i < length; i++) {
        if (buffer[i] == '\n') {
          line++;
        } else if (buffer[i] == '\0') {
          throw new InputException(
              "Cannot read " + what + " " + path + ", line " + line + ": it is not text.");
        }
      }
    }
  }
}
