package org.curbcut.crawl;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.InputException;
import org.curbcut.core.page.Addresses;

/**
 * Requests that the user lets probes send.
 *
 * @param path without a query; {@code *} stands for anything
 */
public record Allowance(String method, String path) {
  private static final Pattern WRITTEN =
      Pattern.compile("(?i)(GET|POST|PUT|PATCH|DELETE) +(/[^\\s?#]*)");

  /**
   * Reads one such as {@code POST /api/*}.
   *
   * @throws InputException if it has another form
   */
  public static Allowance parse(String text) {
    Matcher parts = WRITTEN.matcher(text.strip());
    if (!parts.matches()) {
      throw new InputException(
          "--allow takes GET, POST, PUT, PATCH or DELETE and a path with no query, in quotes, such"
              + " as 'POST /api/contact', not '"
              + text
              + "'.");
    }
    return new Allowance(parts.group(1).toUpperCase(Locale.ROOT), parts.group(2));
  }

  /** An address that seems to sign out or to act is covered only by its own path, with no star. */
  boolean covers(String asked, String url) {
    return method.equals(asked)
        && Wildcards.matches(path, Addresses.path(url))
        && !(Wildcards.areIn(path) && Actions.inAddress(url, false));
  }
}
