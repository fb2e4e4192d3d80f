package org.curbcut.core.snippet;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.curbcut.core.Resources;

/**
 * How France's RGAA maps to WCAG. It is finer, so one WCAG criterion suggests several of its own.
 */
public final class Rgaa {
  /** By RGAA criterion, the WCAG criteria that it tests. */
  static final Map<String, List<String>> TESTS =
      Resources.text(Rgaa.class, "rgaa.txt")
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> List.of(line.split(" ")))
          .collect(
              Collectors.toUnmodifiableMap(
                  words -> words.get(0), words -> words.subList(1, words.size())));

  private Rgaa() {}

  /** The RGAA criteria that may be broken where this WCAG criterion is, in RGAA's order. */
  public static List<String> candidates(String wcag) {
    return testing(Set.of(wcag)).stream()
        .sorted(
            Comparator.comparingInt(
                id ->
                    100 * Integer.parseInt(id.replaceFirst("\\..*", ""))
                        + Integer.parseInt(id.replaceFirst(".*\\.", ""))))
        .toList();
  }

  static Set<String> testing(Set<String> wcag) {
    return TESTS.keySet().stream()
        .filter(rgaa -> !Collections.disjoint(requireNonNull(TESTS.get(rgaa)), wcag))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
