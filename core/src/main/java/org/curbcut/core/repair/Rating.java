package org.curbcut.core.repair;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The share of passes among the rows that apply and were decided.
 *
 * @param score from 0 to 100, rounded down; null if no such row exists
 * @param undetermined the rows that were not decided, errors included
 */
public record Rating(@Nullable Integer score, int passed, int violated, int undetermined) {
  public static Rating of(List<Measure> rows) {
    int passed = 0;
    int violated = 0;
    int open = 0;
    for (Measure row : rows) {
      switch (row.result()) {
        case TRUE -> violated++;
        case FALSE -> passed += row.applies() ? 1 : 0;
        case UNDETERMINED, ERROR -> open++;
      }
    }
    int decided = passed + violated;
    return new Rating(
        decided == 0 ? null : Integer.valueOf(100 * passed / decided), passed, violated, open);
  }
}
