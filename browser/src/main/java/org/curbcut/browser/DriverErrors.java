package org.curbcut.browser;

import com.microsoft.playwright.PlaywrightException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.Causes;

/** Takes the one useful line out of the driver's dump of an error. */
final class DriverErrors {
  private static final Pattern BROWSER_OUTPUT = Pattern.compile("\\[err] (.+)");
  private static final Pattern MESSAGE = Pattern.compile("message='(.+)");

  private DriverErrors() {}

  static String describe(PlaywrightException e) {
    return Stream.of(BROWSER_OUTPUT, MESSAGE)
        .flatMap(pattern -> pattern.matcher(String.valueOf(e.getMessage())).results())
        .map(match -> match.group(1).strip())
        .findFirst()
        .orElseGet(() -> Causes.root(e));
  }
}
