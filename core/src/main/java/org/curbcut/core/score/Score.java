package org.curbcut.core.score;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a run's conditions did against its labels. A ratio is null where it is undefined. */
public record Score(List<ConditionScore> conditions, List<Pair> pairs) {
  /**
   * One condition's counts. {@code fn} and {@code tn} count {@code false} answers only.
   *
   * @param recall true positives over all positive labels, answered or not
   * @param conditionalRecall true positives over the positive labels answered true or false
   * @param costUsd null when any row's cost is unknown
   */
  public record ConditionScore(
      String name,
      int tp,
      int fp,
      int fn,
      int tn,
      int undetermined,
      int errors,
      int missing,
      @Nullable Double precision,
      @Nullable Double recall,
      @Nullable Double f1,
      @Nullable Double conditionalRecall,
      @Nullable BigDecimal costUsd) {}

  /**
   * Two conditions on the rows that both ran.
   *
   * @param agreement the share on which they gave the same result
   * @param union the alarms that either raised
   * @param intersection the alarms that both raised
   */
  public record Pair(
      String a, String b, @Nullable Double agreement, Alarms union, Alarms intersection) {}

  /** Rows answered {@code true}, split by their label. */
  public record Alarms(int tp, int fp) {}
}
