package org.curbcut.core.repair;

import org.curbcut.core.row.Result;
import org.curbcut.core.row.Verdict;

/**
 * What the probes found under one criterion.
 *
 * @param applies false if the page has nothing that the criterion is about
 * @param findings the number of elements that fail
 */
public record Measure(Result result, boolean applies, int findings) {
  public static Measure of(Verdict verdict) {
    return new Measure(
        verdict.result(), !Boolean.FALSE.equals(verdict.applicable()), verdict.findings().size());
  }
}
