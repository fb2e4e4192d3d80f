package org.curbcut.core.row;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The violations that one reply reports for a whole page. Nothing in it has been checked. */
public record PageAudit(List<Violation> violations) {
  /** {@code selector} is empty if none was given. */
  public record Violation(String criterion, String description, String selector) {}

  /**
   * True if the criterion is reported, and else false.
   *
   * @param gap what the author was not shown, which rules out false; null if it saw the whole page
   */
  public Verdict verdict(String criterion, @Nullable String gap) {
    List<Finding> findings =
        violations.stream()
            .filter(violation -> violation.criterion().equals(criterion))
            .map(
                violation ->
                    Finding.unchecked(
                        violation.selector(), violation.description(), null, List.of()))
            .toList();
    if (!findings.isEmpty()) {
      String first = requireNonNullElse(findings.get(0).reading(), "");
      return Verdict.violated(
          Verdict.Source.MODEL, first.isEmpty() ? "Reported, with no reason." : first, findings);
    }
    String summary = "The reply does not report this criterion.";
    return gap == null
        ? Verdict.passed(Verdict.Source.MEASUREMENT, summary, null)
        : Verdict.undetermined(Verdict.Source.MEASUREMENT, summary, gap);
  }
}
