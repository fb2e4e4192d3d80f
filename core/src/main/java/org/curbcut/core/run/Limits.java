package org.curbcut.core.run;

/**
 * The bounds on one task.
 *
 * @param maxSteps tool calls and wasted turns in a model's loop, the first operation included
 * @param pageSeconds the longest that a page may take to load or to answer one browser call
 * @param modelSeconds the longest that one model call may take
 */
public record Limits(int maxSteps, int pageSeconds, int modelSeconds) {
  public static final Limits DEFAULT = new Limits(30, 30, 300);
}
