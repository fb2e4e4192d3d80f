package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * The submissions of a step, in order.
 *
 * @param sender its button, or else its root
 * @param forward whether the button's caption is that of a step forward
 * @param stakes whether it has the words of a payment, commitment or deletion
 * @param form whether the root is a {@code form} element
 * @param posts whether its method is POST
 * @param last what followed the last submission
 */
public record Sending(
    Element sender,
    String caption,
    boolean forward,
    boolean stakes,
    boolean form,
    boolean posts,
    List<Submission> submissions,
    @Nullable FormEffect last) {

  public List<Submission> on(Occasion occasion) {
    return submissions.stream().filter(tried -> tried.occasion() == occasion).toList();
  }

  /** Whether the browser itself sent it, with GET. */
  public boolean isPlainGet() {
    return !posts && last != null && last.hasSubmitted() && last.requests().isEmpty();
  }

  /**
   * What came of the last submission. A step that took bad values and went would take good ones.
   */
  public Result ending() {
    return submissions.isEmpty() ? Result.SILENT : submissions.get(submissions.size() - 1).result();
  }

  /**
   * One submission.
   *
   * @param said the text that it brought up
   * @param faults the fields that drew a complaint
   * @param refusals what the browser said, if it alone refused
   * @param erased the fields that drew no complaint and lost their value
   */
  public record Submission(
      Occasion occasion,
      Result result,
      String said,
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
   * @param custom whether the page's script wrote it
   */
  public record Refusal(int field, String text, boolean ownRule, boolean custom) {}
}
