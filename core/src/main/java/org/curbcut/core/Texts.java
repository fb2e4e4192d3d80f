package org.curbcut.core;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Text, counts and sums of money, as messages show them. */
public final class Texts {
  private Texts() {}

  /** Text of over {@code most} characters ends in an ellipsis, and no surrogate pair is split. */
  public static String cut(String text, int most) {
    return text.length() <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(most, -1)) + "…";
  }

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
}
