package org.curbcut.core.score;

import org.curbcut.core.cost.Spend;

/**
 * How far a run has come, as the scorer last saw it.
 *
 * @param pass the {@linkplain RunState#pass() pass} that these counts belong to
 */
public record Progress(
    int pass, int total, int violated, int passed, int undetermined, int errors, Spend spend) {

  public int done() {
    return violated + passed + undetermined + errors;
  }

  public boolean finished() {
    return done() == total;
  }
}
