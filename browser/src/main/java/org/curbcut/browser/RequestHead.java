package org.curbcut.browser;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The start of an HTTP request, as a browser sends it to a proxy. */
public record RequestHead(String method, String target, String text) {
  private static final Pattern LINE = Pattern.compile("(\\w+) (\\S+) HTTP/");
  private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d{1,9})\\b");
  private static final int MAX_LENGTH = 256 * 1024;

  /** Empty if what arrives is no request. */
  public static Optional<RequestHead> read(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.length() < MAX_LENGTH && head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        break;
      }
      head.append((char) next);
    }
    Matcher line = LINE.matcher(head);
    return line.lookingAt()
        ? Optional.of(new RequestHead(line.group(1), line.group(2), head.toString()))
        : Optional.empty();
  }

  /** By name in lower case. */
  public Map<String, String> headers() {
    return text.lines()
        .skip(1)
        .map(line -> line.split(":", 2))
        .filter(parts -> parts.length == 2)
        .collect(
            Collectors.toMap(
                parts -> parts[0].toLowerCase(Locale.ROOT),
                parts -> parts[1].strip(),
                (a, b) -> a + ", " + b));
  }

  public int bodyLength() {
    Matcher length = LENGTH.matcher(text);
    return length.find() ? Integer.parseInt(length.group(1)) : 0;
  }

  /** Whether it asks for a tunnel. */
  public boolean connects() {
    return method.equals("CONNECT");
  }
}
