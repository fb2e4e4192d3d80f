package org.curbcut.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;

/** SHA-256 as lower-case hex: the name of every blob, page and piece of evidence. */
public final class Hashes {
  private static final int DIGITS = 64;
  private static final Pattern FORM = Pattern.compile("[0-9a-f]{" + DIGITS + "}");

  private Hashes() {}

  public static boolean isHash(String text) {
    return FORM.matcher(text).matches();
  }

  /** Everything in a text that has the form of a hash. */
  public static Set<String> within(byte[] text) {
    Set<String> found = new HashSet<>();
    int start = 0;
    for (int i = 0; i <= text.length; i++) {
      int c = i < text.length ? text[i] : ' ';
      if ((c < '0' || c > '9') && (c < 'a' || c > 'f')) {
        if (i - start == DIGITS) {
          found.add(new String(text, start, DIGITS, UTF_8));
        }
        start = i + 1;
      }
    }
    return found;
  }

  public static String of(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  /** Hashes a sequence. Each part is prefixed by its length, so no two sequences collide. */
  public static String of(String... parts) {
    StringBuilder joined = new StringBuilder();
    for (String part : parts) {
      joined.append(part.length()).append(':').append(part);
    }
    return of(joined.toString().getBytes(UTF_8));
  }
}
