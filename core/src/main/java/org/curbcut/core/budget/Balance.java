package org.curbcut.core.budget;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/**
 * One entry of a {@link Ledger}: where a run's money stands.
 *
 * @param opening what the run had cost before it had a budget
 * @param accounts one for each process that has reserved money
 */
public record Balance(BigDecimal cap, BigDecimal opening, Map<String, Account> accounts) {
  /**
   * Totals and not changes, so that storing an entry twice does no harm.
   *
   * @param spent on calls that have ended. One whose cost is unknown counts at its worst
   * @param held the worst case of the calls in flight. It counts for ever if their process dies
   * @param aliveUntil when the others stop waiting for those calls to end
   */
  public record Account(BigDecimal spent, BigDecimal held, Instant aliveUntil) {}

  /** What has been, or may yet be, billed. */
  public BigDecimal committed() {
    return accounts.values().stream()
        .map(account -> account.spent().add(account.held()))
        .reduce(opening, BigDecimal::add);
  }

  public BigDecimal free() {
    return cap.subtract(committed());
  }

  /** Whether a call is in flight whose end may free some money. */
  boolean awaitsCalls(Instant now) {
    return accounts.values().stream()
        .anyMatch(account -> account.held().signum() > 0 && account.aliveUntil().isAfter(now));
  }

  Balance with(String name, Account account) {
    Map<String, Account> changed = new TreeMap<>(accounts);
    changed.put(name, account);
    return new Balance(cap, opening, changed);
  }
}
