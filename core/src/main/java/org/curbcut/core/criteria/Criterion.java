package org.curbcut.core.criteria;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A WCAG success criterion.
 *
 * @param since the WCAG version that brought it in
 * @param removedIn the WCAG version that dropped it
 * @param slug its anchor in W3C's documents
 */
public record Criterion(
    String id, String name, String level, String since, @Nullable String removedIn, String slug) {

  /** Whether it is part of WCAG 2.2 at level A or AA. */
  public boolean current() {
    return removedIn == null && !level.equals("AAA");
  }

  /** The name of the first number in its id. */
  public String principle() {
    return List.of("Perceivable", "Operable", "Understandable", "Robust").get(id.charAt(0) - '1');
  }

  /** W3C's explanation of the criterion. */
  public String url() {
    return "https://www.w3.org/WAI/WCAG22/Understanding/" + slug + ".html";
  }
}
