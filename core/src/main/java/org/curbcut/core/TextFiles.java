package org.curbcut.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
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
    byte[] bytes;
    try {
      if (Files.size(file) > MAX_MEGABYTES * 1024L * 1024) {
        throw new InputException(
            "Cannot read %s %s: it is over the limit of %d MB."
                .formatted(what, file, MAX_MEGABYTES));
      }
      bytes = Files.readAllBytes(file);
    } catch (IOException e) {
      throw InputException.unreadable(what, file, e);
    }
    String text = decode(bytes);
    int nul = text.indexOf('\0');
    if (nul >= 0) {
      long line = text.substring(0, nul + 1).lines().count();
      throw new InputException(
          "Cannot read " + what + " " + file + ", line " + line + ": it is not text.");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Whether the bytes start with a UTF-16 byte order mark. */
  public static boolean isUtf16(byte[] bytes) {
    return bytes.length >= 2
        && ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE)
            || (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF));
  }

  private static String decode(byte[] bytes) {
    if (isUtf16(bytes)) {
      return new String(bytes, StandardCharsets.UTF_16);
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
