package org.curbcut.scorer.analysis;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.curbcut.core.row.Result;
import org.jspecify.annotations.Nullable;

/**
 * One line of a predictions file.
 *
 * @param summary empty unless the details are kept, and so is {@code trace}
 * @param selectors kept only where the label has one
 */
record Prediction(
    long line,
    Result result,
    @Nullable BigDecimal usd,
    Work work,
    List<String> selectors,
    String summary,
    String trace) {

  /**
   * What the row's task took. A figure that the file does not give is NaN.
   *
   * @param sharedBy the rows that the task answered, each of which reports all of its time and
   *     steps
   * @param start in seconds since 1970, as is {@code end}
   */
  record Work(
      double sharedBy,
      double seconds,
      double modelSeconds,
      double start,
      double end,
      double modelCalls,
      double unsettledCalls,
      double steps,
      double undeclaredCalls,
      Map<String, Integer> tools) {}
}
