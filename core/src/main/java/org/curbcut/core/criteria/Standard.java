package org.curbcut.core.criteria;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.InputException;

/**
 * A version of WCAG and a level of conformance.
 *
 * @param version {@code 2.0}, {@code 2.1} or {@code 2.2}
 * @param level {@code A} or {@code AA}
 */
public record Standard(String version, String level) {

  private static final Pattern WRITTEN =
      Pattern.compile("(?i)(?:WCAG[\\s_-]*)?2(?:\\.?([012]))?[\\s:,/_-]*(?:level\\s*)?(A{1,3})?");

  /**
   * Reads {@code 2.1}, {@code 2.1-A}, {@code WCAG 2.2 AA}, {@code wcag2aa} or the like. The level
   * is AA unless given.
   *
   * @throws InputException if it is none of these
   */
  public static Standard parse(String written) {
    Matcher parts = WRITTEN.matcher(written.strip());
    if (!parts.matches()) {
      throw new InputException(
          "Unknown standard '%s'. Give 2.0, 2.1 or 2.2, and for level A alone add it: 2.1-A."
              .formatted(written));
    }
    String level = requireNonNullElse(parts.group(2), "AA").toUpperCase(Locale.ROOT);
    if (level.equals("AAA")) {
      throw new InputException(
          "The standard '" + written + "' is level AAA, and Curbcut audits levels A and AA.");
    }
    return new Standard("2." + requireNonNullElse(parts.group(1), "0"), level);
  }

  /** Its criteria, in catalog order. */
  public List<Criterion> criteria() {
    return Catalog.auditable().stream()
        .filter(c -> c.since().compareTo(version) <= 0 && c.level().length() <= level.length())
        .filter(c -> c.removedIn() == null || c.removedIn().compareTo(version) > 0)
        .toList();
  }

  /**
   * Those of its criteria that numbers and patterns name; all of them if there are none.
   *
   * @throws InputException if a number is not part of it
   */
  public List<Criterion> select(List<String> patterns) {
    List<Criterion> all = criteria();
    List<Criterion> chosen = patterns.isEmpty() ? all : Catalog.select(patterns, all);
    for (Criterion criterion : chosen) {
      if (!all.contains(criterion)) {
        throw new InputException(
            "Criterion %s (%s) is not part of %s."
                .formatted(criterion.id(), criterion.name(), this));
      }
    }
    return chosen;
  }

  @Override
  public String toString() {
    return "WCAG " + version + " level " + level;
  }
}
