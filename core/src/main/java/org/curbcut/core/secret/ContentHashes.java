package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

/**
 * Keeps {@code integrity} attributes and the hashes of a Content Security Policy true for the
 * scripts and styles in which a secret is replaced. The browser would refuse them otherwise.
 */
public final class ContentHashes {
  private ContentHashes() {}

  /** Has the hashes of this file, or of its inline code, replaced along with the secrets. */
  public static void follow(Secrets secrets, String type, byte[] content) {
    if (type.contains("script") || type.contains("css")) {
      follow(secrets, content);
    } else if (type.contains("html") && !Arrays.equals(secrets.scrub(content), content)) {
      for (Element code : Jsoup.parse(new String(content, ISO_8859_1)).select("script, style")) {
        // A browser hashes the text after it has made all line ends alike.
        follow(secrets, code.data().replaceAll("\r\n?", "\n").getBytes(ISO_8859_1));
      }
    }
  }

  private static void follow(Secrets secrets, byte[] before) {
    byte[] after = secrets.scrub(before);
    if (!Arrays.equals(before, after)) {
      for (int bits : List.of(256, 384, 512)) {
        secrets.replaceToo(hash(bits, before), hash(bits, after));
      }
    }
  }

  private static String hash(int bits, byte[] content) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-" + bits).digest(content);
      return "sha" + bits + "-" + Base64.getEncoder().withoutPadding().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-" + bits, e);
    }
  }
}
