package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import org.curbcut.core.secret.Replacements.Match;

/**
 * Lets a file in UTF-16 be searched as those in other encodings are, in which a token is ASCII.
 * Each character of {@code bytes} is a byte of the file.
 */
final class Utf16 {
  private static final String LITTLE_ENDIAN_MARK = "ÿþ";
  private static final String BIG_ENDIAN_MARK = "þÿ";
  private static final char NOT_ASCII = '¿';

  private Utf16() {}

  /** One character for each two bytes, or the file as it is if it is not in UTF-16. */
  static String narrow(String bytes) {
    if (!isMarked(bytes)) {
      return bytes;
    }
    int low = bytes.startsWith(LITTLE_ENDIAN_MARK) ? 0 : 1;
    // A space stands for the mark.
    StringBuilder text = new StringBuilder(" ");
    for (int i = 2; i + 1 < bytes.length(); i += 2) {
      char c = bytes.charAt(i + low);
      text.append((bytes.charAt(i + 1 - low) == 0 && c < 0x80) ? c : NOT_ASCII);
    }
    return text.toString();
  }

  /** A match in the narrow text, as a match in the file. */
  static Match widen(Match match, String bytes) {
    if (!isMarked(bytes)) {
      return match;
    }
    byte[] replacement =
        match.replacement().getBytes(bytes.startsWith(LITTLE_ENDIAN_MARK) ? UTF_16LE : UTF_16BE);
    return new Match(2 * match.start(), 2 * match.end(), new String(replacement, ISO_8859_1));
  }

  private static boolean isMarked(String bytes) {
    return bytes.startsWith(LITTLE_ENDIAN_MARK) || bytes.startsWith(BIG_ENDIAN_MARK);
  }
}
