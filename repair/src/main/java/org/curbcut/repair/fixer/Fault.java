package org.curbcut.repair.fixer;

import java.util.List;
import org.curbcut.core.evidence.Item;
import org.curbcut.repair.source.PageSource;

/**
 * A measured violation of one criterion.
 *
 * @param mark of its element in the source
 */
public record Fault(String criterion, Item item, int mark) {
  /** Equal for the same fault in every version of the page. */
  public List<Object> key() {
    // What a script made has only its markup to be known by.
    return List.of(
        criterion, item.check(), mark == PageSource.ABSENT ? item.element().html() : mark);
  }

  /** Whether a check with one of these names, which bars separate, found it. */
  boolean is(String checks) {
    return item.check().matches(checks);
  }

  /** Empty if it has no such fact. */
  String fact(String name) {
    return String.valueOf(item.facts().getOrDefault(name, ""));
  }
}
