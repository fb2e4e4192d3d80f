package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * The submissions of a step, in order.
 *
 * @param sender its button, or else its root
 * @param forward whether the button's caption is that of a step forward
 * @param errorsRemain whether errors were on show at the end
 * @param commitment the last press with plausible values
 */
public record Sending(
    Element sender,
    boolean forward,
    List<Submission> submissions,
    boolean errorsRemain,
    @Nullable Commitment commitment) {

  public List<Submission> on(Occasion occasion) {
    return submissions.stream().filter(tried -> tried.occasion() == occasion).toList();
  }

  /** Whether the first submission with such values had this result. */
  public boolean firstWas(Occasion occasion, Result result) {
    return on(occasion).stream().limit(1).anyMatch(tried -> tried.result() == result);
  }

  /**
   * One submission.
   *
   * @param faults the fields that drew a complaint
   * @param refusals what the browser said, if it alone refused
   * @param erased the fields that drew no complaint and lost their value
   */
  public record Submission(
      Occasion occasion,
      Result result,
      List<Integer> faults,
      List<Refusal> refusals,
      List<Integer> erased) {}

  /** What came of a submission. */
  public enum Result {
    REFUSED,
    /** It went to a server, whose answer was not seen. */
    SENT,
    TAKEN,
    SILENT,
    DISABLED
  }

  /**
   * The browser's own message about a field.
   *
   * @param ownRule whether it rests on the page's pattern or script
   * @param adviceTerms the particular words that the page has added to it
   */
  public record Refusal(
      int field, String text, boolean ownRule, List<String> adviceTerms, boolean empty) {}
}
