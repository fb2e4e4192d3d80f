package org.curbcut.repair;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.repair.fixer.Fault;
import org.curbcut.repair.source.PageSource;
import org.jspecify.annotations.Nullable;

/**
 * What the probes measured on one version of a page.
 *
 * @param rows by criterion, in the catalog's order
 * @param unseen why nothing of this version was seen; null if something was
 */
public record VersionAudit(
    Map<String, Measured> rows, List<Fault> faults, @Nullable String unseen) {
  /** A verdict, and the steps behind it. */
  public record Measured(Verdict verdict, List<Trace.Step> steps) {
    /** Whether a probe left a part of the page uninspected. */
    boolean isPartial() {
      return steps.stream()
          .map(Trace.Step::observation)
          .anyMatch(seen -> seen == null || seen.gap() != null);
    }
  }

  public Measured row(String criterion) {
    return requireNonNull(rows.get(criterion));
  }

  Set<List<Object>> keys() {
    return faults.stream().map(Fault::key).collect(Collectors.toSet());
  }

  /** The faults that an earlier audit lacks. */
  List<Fault> since(VersionAudit earlier) {
    Map<List<Object>, Integer> known = new HashMap<>();
    earlier.faults.forEach(fault -> known.merge(fault.key(), 1, Integer::sum));
    // Twins that a script made share a key, so they are counted.
    return faults.stream()
        .filter(
            fault ->
                fault.mark() == PageSource.ABSENT
                    ? known.merge(fault.key(), -1, Integer::sum) < 0
                    : earlier.faults.stream().noneMatch(was -> covers(was, fault)))
        .toList();
  }

  /** A fault in one variant is no excuse for the same in another. */
  private static boolean covers(Fault earlier, Fault later) {
    return earlier.mark() == later.mark()
        && earlier.key().equals(later.key())
        && (!earlier.isInVariant() || earlier.variant() == later.variant());
  }

  /** Why the criterion could not be measured; empty if it could. */
  Optional<String> obstacle(String criterion) {
    Verdict verdict = row(criterion).verdict();
    return verdict.result() == Result.ERROR
        ? Optional.of(verdict.summary())
        : Optional.ofNullable(unseen);
  }

  /** A criterion that an earlier audit could measure, and this one could not. */
  Optional<String> brokenSince(VersionAudit earlier) {
    return rows.keySet().stream()
        .filter(
            criterion -> obstacle(criterion).isPresent() && earlier.obstacle(criterion).isEmpty())
        .findFirst();
  }
}
