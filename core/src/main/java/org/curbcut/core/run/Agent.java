package org.curbcut.core.run;

import java.util.Locale;
import org.curbcut.core.cost.Price;
import org.jspecify.annotations.Nullable;

/**
 * An outside coding agent. A run holds only its name: the command line is a worker's own setting,
 * so whoever submits a run cannot choose what is executed.
 *
 * @param seconds the longest that it may take over one page
 * @param price for an agent that reports tokens but no cost; null when unknown
 */
public record Agent(String name, Request request, int seconds, @Nullable Price price) {
  /** What the agent is asked. */
  public enum Request {
    /** To audit the page, in a few words. */
    BRIEF,
    /** The same, with a list of the criteria. */
    CRITERIA;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
