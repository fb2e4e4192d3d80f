package org.curbcut.probes.record.form;

/** What a step had been given when the page answered. */
public enum Occasion {
  UNTOUCHED,
  EMPTY,
  MALFORMED,
  PLAUSIBLE,
  /** A malformed value in a field that has no button, which was then left. */
  LEFT
}
