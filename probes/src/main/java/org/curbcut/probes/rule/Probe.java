package org.curbcut.probes.rule;

/**
 * A set of rules that a criterion can name, and a model can call. Its output is stored, and shared
 * by every task about the same page. One instance serves many threads, so it keeps no state.
 */
public sealed interface Probe permits ReadingProbe, RecordProbe {
  /** The tool name, in snake case. */
  String name();

  /** What it does and reports, in a sentence or two for a model. */
  String description();

  default Reach reach() {
    return Reach.RESTING;
  }
}
