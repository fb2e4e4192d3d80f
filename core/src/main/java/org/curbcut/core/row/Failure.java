package org.curbcut.core.row;

import java.util.Locale;

/** Why a task ended in {@link Result#ERROR}. */
public enum Failure {
  /** The page hung, crashed the browser or left. */
  PAGE,
  /** No browser could be started or kept running. */
  BROWSER,
  /** The model's server refused, failed or timed out. */
  MODEL,
  /** The model's replies could not be read as tool calls. */
  UNREADABLE_REPLY,
  /** The model used all its steps without a verdict. */
  STEP_LIMIT,
  /** A fault in Curbcut. */
  INTERNAL,
  /** The conversation did not fit the model's context window. */
  CONTEXT_OVERFLOW,
  /** The model, or its provider's filter, declined to answer. */
  REFUSAL,
  /** The model's replies ran into the output limit. */
  CUT_OFF,
  /** An outside agent failed, or ran out of time. */
  COMMAND,
  /** Every worker that took the task died. */
  WORKER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
