package org.curbcut.core.snippet;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A fragment of markup with its labels. One with no defect is a control. */
public record Snippet(String id, String html, List<Defect> defects) {
  /**
   * One fault of a fragment.
   *
   * @param primary the criterion that fits best. There are several only where RGAA numbers were
   *     derived from WCAG's
   * @param defensible every criterion that an auditor could cite, the primary included
   */
  public record Defect(Set<String> primary, Set<String> defensible) {}

  /** One primary criterion for each defect, and nothing else. */
  public boolean isStrictlyMetBy(SnippetAnswer guess) {
    Set<Set<String>> wanted = defects.stream().map(Defect::primary).collect(Collectors.toSet());
    return guess.answered()
        && guess.criteria().size() <= defects.size()
        && wanted.stream().noneMatch(primary -> Collections.disjoint(primary, guess.criteria()))
        && guess.criteria().stream()
            .allMatch(named -> wanted.stream().anyMatch(primary -> primary.contains(named)));
  }

  /** A defensible criterion for each defect, among any others. For a control, none at all. */
  public boolean isLenientlyMetBy(SnippetAnswer guess) {
    return guess.answered()
        && (defects.isEmpty()
            ? guess.criteria().isEmpty()
            : defects.stream()
                .noneMatch(defect -> Collections.disjoint(defect.defensible(), guess.criteria())));
  }
}
