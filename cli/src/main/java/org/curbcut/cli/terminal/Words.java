package org.curbcut.cli.terminal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and text, as the terminal shows them. */
public final class Words {
  private Words() {}

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static String dollars(@Nullable BigDecimal usd) {
    if (usd == null) {
      return "unknown";
    }
    boolean small = usd.signum() > 0 && usd.compareTo(BigDecimal.ONE) < 0;
    BigDecimal rounded = usd.setScale(small ? 4 : 2, RoundingMode.HALF_UP);
    return small && rounded.signum() == 0 ? "<$0.0001" : "$" + rounded.toPlainString();
  }

  public static String ratio(@Nullable Double value) {
    return value == null ? "n/a" : String.format(Locale.ROOT, "%.2f", value);
  }

  static String duration(Duration time) {
    if (time.toHours() > 0) {
      return time.toHours() + "h " + time.toMinutesPart() + "m";
    }
    return (time.toMinutes() > 0 ? time.toMinutes() + "m " : "") + time.toSecondsPart() + "s";
  }

  /** The text on one line of at most {@code width} characters. */
  public static String clip(String text, int width) {
    String line = text.strip().replaceAll("\\s+", " ");
    return line.codePointCount(0, line.length()) <= width
        ? line
        : line.substring(0, line.offsetByCodePoints(0, width - 1)) + "…";
  }
}
