package org.curbcut.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.curbcut.core.page.Addresses;

/** A page's name as a URI reference. */
final class Uris {
  private Uris() {}

  static String of(String page) {
    if (Addresses.isWeb(page)) {
      String origin = Addresses.origin(page);
      String[] rest = page.replaceFirst("^[^/]*//[^/?#]*", "").split("#", 2);
      String unsafe = "[^\\w.~!$&'()*+,;=:@/?%-]|%(?!\\p{XDigit}{2})";
      return origin
          + escape(rest[0], unsafe)
          + (rest.length > 1 ? "#" + escape(rest[1], unsafe) : "");
    }
    String path = escape(page.replace('\\', '/').replaceFirst("^\\./", ""), "[^\\w.~/-]");
    return path.startsWith("/") ? "file://" + path : path;
  }

  private static String escape(String text, String unsafe) {
    return Pattern.compile(unsafe)
        .matcher(text)
        .replaceAll(
            each ->
                HexFormat.of()
                    .withPrefix("%")
                    .withUpperCase()
                    .formatHex(each.group().getBytes(UTF_8)));
  }
}
