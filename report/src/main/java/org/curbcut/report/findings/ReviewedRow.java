package org.curbcut.report.findings;

import org.curbcut.core.criteria.Criterion;

/**
 * A page under a criterion, once an auditor's decisions are applied.
 *
 * @param words the summary, or what is missing
 * @param reviewed whether the outcome is an auditor's
 * @param subject what a decision on the whole row is filed under
 * @param basis what such a decision rests on
 * @param passable false if nothing of the page was seen, so that no decision passes the row
 */
public record ReviewedRow(
    String row,
    String page,
    String key,
    Criterion criterion,
    Outcome outcome,
    String words,
    boolean reviewed,
    boolean byModel,
    String subject,
    String basis,
    boolean passable) {

  /** How it ended. */
  public enum Outcome {
    FAILED,
    PASSED,
    INAPPLICABLE,
    UNDETERMINED,
    ERROR,
    NOT_RUN
  }
}
