package org.curbcut.dispatcher.prune;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.InputException;
import org.curbcut.core.Texts;

/** An age as users write it, such as {@code 30d}. */
public final class Age {
  private static final Pattern FORM = Pattern.compile("([0-9]{1,9})([smhdw])");

  private Age() {}

  /**
   * Reads an age.
   *
   * @param place the option or field, for the error message
   * @throws InputException if it is none
   */
  public static Duration parse(String place, String written) {
    Matcher age = FORM.matcher(written);
    if (!age.matches()) {
      throw new InputException(
          "%s must be a whole number of up to nine digits and one of s, m (minutes), h, d and w, such as 30d, not '%s'."
              .formatted(place, Texts.cut(written, 40)));
    }
    long count = Long.parseLong(age.group(1));
    return switch (age.group(2)) {
      case "s" -> Duration.ofSeconds(count);
      case "m" -> Duration.ofMinutes(count);
      case "h" -> Duration.ofHours(count);
      case "d" -> Duration.ofDays(count);
      default -> Duration.ofDays(7 * count);
    };
  }
}
