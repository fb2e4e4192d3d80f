package org.curbcut.core.evidence;

import org.jspecify.annotations.Nullable;

/** Where a selector leads, and whether an observation covered what is there. */
public sealed interface Location {
  /** The selector is malformed or matches nothing. */
  record Missing(String reason) implements Location {}

  /** The selector matches, but the observation covered none of its matches. */
  record Uncovered() implements Location {}

  /**
   * The first match that the observation covered.
   *
   * @param item the observation's most pressing item about it; null if only its scope covers it
   */
  record Covered(Element element, @Nullable Item item) implements Location {}
}
