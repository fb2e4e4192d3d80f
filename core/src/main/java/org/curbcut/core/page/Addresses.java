package org.curbcut.core.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Texts;

/** Web addresses, in the one spelling by which pages are told apart. */
public final class Addresses {
  private static final Pattern PARTS =
      Pattern.compile("(?is)(https?)://([^/?#\\\\]+)([^?#]*)(?:\\?([^#]*))?(#.*)?");
  private static final Pattern HOST =
      Pattern.compile("(?:[\\p{L}\\p{N}_.-]+|\\[[0-9a-fA-F:.]+])(?::(\\d{1,5}))?");
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "(?i)(utm_\\w*|mc_[ce]id|\\w*clid|_ga|_gl|phpsessid|jsessionid|sessionid)(=.*)?|");

  private Addresses() {}

  /** Whether the text is meant as an address, and not as a file. */
  public static boolean isWeb(String text) {
    return text.regionMatches(true, 0, "http://", 0, 7)
        || text.regionMatches(true, 0, "https://", 0, 8);
  }

  /** Whether it has a host, a possible port, and no user name. */
  public static boolean isValid(String url) {
    Matcher parts = PARTS.matcher(url);
    if (!parts.matches() || url.chars().anyMatch(Character::isISOControl)) {
      return false;
    }
    Matcher host = HOST.matcher(parts.group(2));
    return host.matches() && (host.group(1) == null || Integer.parseInt(host.group(1)) < 65_536);
  }

  /**
   * The address as it was given.
   *
   * @throws InputException if it is not valid
   */
  public static String checked(String url) {
    if (url.matches("(?s)[^/]*//[^/?#]*@.*")) {
      throw new InputException(
          "An address holds a user name or password, which would be stored with the results. Use"
              + " --header 'Authorization: Basic …'.");
    }
    if (!isValid(url)) {
      throw new InputException("'" + Texts.cut(url, 200) + "' is not a valid web address.");
    }
    return url;
  }

  /** Scheme, host and port, as a browser writes them. Empty for what is no web address. */
  public static String origin(String url) {
    Matcher parts = PARTS.matcher(url);
    if (!parts.matches()) {
      return "";
    }
    String origin = (parts.group(1) + "://" + parts.group(2)).toLowerCase(Locale.ROOT);
    return origin.replaceFirst(origin.startsWith("https") ? ":443$" : ":80$", "");
  }

  /**
   * Path, query and route, without what only tracks a visitor. Other text is given back as it is.
   */
  public static String local(String url) {
    Matcher parts = PARTS.matcher(url);
    if (!parts.matches()) {
      return url;
    }
    String path =
        parts
            .group(3)
            .replaceFirst("(?i);jsessionid=.*", "")
            .replaceFirst("/index\\.(html?|php)$", "/");
    String query =
        Stream.of(requireNonNullElse(parts.group(4), "").split("&", -1))
            .filter(pair -> !INCIDENTAL.matcher(pair).matches())
            .sorted()
            .collect(joining("&"));
    String fragment = requireNonNullElse(parts.group(5), "");
    return (path.isEmpty() ? "/" : path)
        + (query.isEmpty() ? "" : "?" + query)
        + (fragment.matches("#!?/.+") ? fragment : "");
  }

  /** Equal for spellings of one page's address. */
  public static String canonical(String url) {
    return origin(url) + local(url);
  }
}
