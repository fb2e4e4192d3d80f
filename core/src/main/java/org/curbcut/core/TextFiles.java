package org.curbcut.core;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;

/** Reads the text files that users write, in the encodings that editors and spreadsheets save. */
public final class TextFiles {
  /** The largest label or price file. */
  public static final int MAX_MEGABYTES = 256;

  private TextFiles() {}

  /**
   * Decodes UTF-8 or UTF-16 by its byte order mark, else UTF-8 if valid, else Windows-1252.
   *
   * @param what the kind of file, for the error message
   */
  public static String read(String what, Path file) {
    try (Reader reader = new UserFile(what, file, MAX_MEGABYTES).text()) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw InputException.unreadable(what, file, e);
    }
  }

  /** Whether the bytes start with a UTF-16 byte order mark. */
  public static boolean isUtf16(byte[] bytes) {
    return bytes.length >= 2
        && ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)
            || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF));
  }
}
