package org.curbcut.core.score;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;

/**
 * What one condition's rows say of a criterion, over the pages that were audited.
 *
 * @param passed the pages that were checked in full, and to which the criterion applies or may
 *     apply
 * @param open the pages that are not settled
 * @param evidenceNeeded what would settle them; empty exactly when none is open
 */
public record Conformance(
    String condition,
    String criterion,
    String name,
    String level,
    Term conformance,
    int violated,
    int passed,
    int notApplicable,
    int open,
    List<String> evidenceNeeded) {

  /** The terms of an accessibility conformance report. */
  public enum Term {
    SUPPORTS("Supports"),
    PARTIALLY_SUPPORTS("Partially Supports"),
    DOES_NOT_SUPPORT("Does Not Support"),
    NOT_APPLICABLE("Not Applicable"),
    NOT_EVALUATED("Not Evaluated");

    private final String words;

    Term(String words) {
      this.words = words;
    }

    /**
     * The term for so many pages of each kind, less those to which the criterion does not apply.
     */
    static Term of(int violated, int passed, int open) {
      if (violated > 0) {
        return violated > passed + open ? DOES_NOT_SUPPORT : PARTIALLY_SUPPORTS;
      }
      if (open > 0) {
        return NOT_EVALUATED;
      }
      return passed > 0 ? SUPPORTS : NOT_APPLICABLE;
    }

    @JsonValue
    @Override
    public String toString() {
      return words;
    }
  }
}
