package org.curbcut.core.repair;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the decision log: a proposal, or a finding that has none, and what became of it.
 *
 * @param line in the source; null if the element is not there
 * @param what the attribute or part that is changed; empty if nothing is proposed
 * @param oldValue null if it had none
 * @param newValue null if it is removed, or nothing is proposed
 * @param reason why this value
 * @param criteria of the findings that it is to remove
 * @param why why this outcome
 */
public record Choice(
    String fixer,
    String selector,
    @Nullable Integer line,
    String what,
    @Nullable String oldValue,
    @Nullable String newValue,
    String reason,
    double confidence,
    List<String> criteria,
    boolean enhancement,
    Outcome outcome,
    String why) {

  /** What became of a proposal. */
  public enum Outcome {
    APPLIED,
    /** Left for a person: too unsure, or an enhancement that was not asked for. */
    SUGGESTED,
    /** It failed the proof. */
    ROLLED_BACK,
    /** Another proposal does the same. */
    MERGED,
    /** It lost a conflict. */
    OVERRULED,
    /** It cannot be done in the page's source, or no fixer knows how. */
    ADVICE
  }
}
