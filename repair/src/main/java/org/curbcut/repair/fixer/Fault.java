package org.curbcut.repair.fixer;

import java.util.List;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.PageState;
import org.curbcut.repair.source.PageSource;
import org.jspecify.annotations.Nullable;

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

  /** Whether it shows only at another width or in the dark scheme. */
  public boolean isInVariant() {
    return variant() != null;
  }

  public PageState.@Nullable Variant variant() {
    PageState state = item.state();
    return state == null ? null : state.variant();
  }

  /** Whether fixers, which see only the page as it loads, can find its element and mend it. */
  public boolean isWithinReach() {
    return item.state() == null || (mark != PageSource.ABSENT && !isInVariant());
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
