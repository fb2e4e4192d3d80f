package org.curbcut.core.criteria;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.curbcut.core.InputException;
import org.curbcut.core.Resources;

/** All WCAG 2 success criteria, in the standard's order. */
public final class Catalog {
  private static final Map<String, Criterion> BY_ID = load();

  /** A number, with the prefixes and the trailing name that people write around it. */
  private static final Pattern WRITTEN =
      Pattern.compile(
          "(?i)(?:WCAG(?:\\s*2\\.[012](?=\\s))?\\s*)?(?:SC\\s*)?(\\d\\.\\d\\.\\d{1,2})"
              + "(?:[\\s:–-]+\\D*)?");

  private Catalog() {}

  /** The criteria that can be audited: levels A and AA, with 4.1.1 for older label files. */
  public static List<Criterion> auditable() {
    return BY_ID.values().stream().filter(c -> !c.level().equals("AAA")).toList();
  }

  /** The criteria that an audit covers unless told otherwise: WCAG 2.2 A and AA. */
  public static List<Criterion> current() {
    return BY_ID.values().stream().filter(Criterion::current).toList();
  }

  /**
   * The auditable criterion written as {@code 1.4.3}, {@code SC 1.4.3} or the like.
   *
   * @throws InputException if there is none
   */
  public static Criterion get(String written) {
    Criterion criterion = ofAnyLevel(written);
    if (criterion.level().equals("AAA")) {
      throw new InputException(
          "Criterion %s (%s) is level AAA, and Curbcut audits levels A and AA."
              .formatted(criterion.id(), criterion.name()));
    }
    return criterion;
  }

  /** As {@link #get}, with level AAA too. */
  public static Criterion ofAnyLevel(String written) {
    return find(written).orElseThrow(() -> unknown(written));
  }

  /** As {@link #ofAnyLevel}; empty if there is none. */
  public static Optional<Criterion> find(String written) {
    return Optional.ofNullable(BY_ID.get(written))
        .or(
            () ->
                Optional.of(WRITTEN.matcher(written.strip()))
                    .filter(Matcher::matches)
                    .map(number -> BY_ID.get(number.group(1))));
  }

  /** The criteria named by numbers and by patterns such as {@code 2.4.*}, in catalog order. */
  public static List<Criterion> select(List<String> patterns) {
    return select(patterns, current());
  }

  /** As above, with patterns matched against {@code among}. */
  static List<Criterion> select(List<String> patterns, List<Criterion> among) {
    Set<Criterion> chosen = new HashSet<>();
    for (String written : patterns) {
      String pattern = written.strip();
      if (pattern.matches("(\\d\\.){0,2}\\*(\\.\\*){0,2}")) {
        String prefix = pattern.substring(0, pattern.indexOf('*'));
        List<Criterion> matches = among.stream().filter(c -> c.id().startsWith(prefix)).toList();
        if (matches.isEmpty()) {
          throw unknown(pattern);
        }
        chosen.addAll(matches);
      } else {
        chosen.add(get(pattern));
      }
    }
    return BY_ID.values().stream().filter(chosen::contains).toList();
  }

  private static InputException unknown(String written) {
    return new InputException(
        "Unknown criterion '" + written + "'. `curbcut criteria` lists the known ones.");
  }

  private static Map<String, Criterion> load() {
    CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().setNullString("").get();
    try (CSVParser parser = CSVParser.parse(Resources.text(Catalog.class, "wcag.csv"), format)) {
      Map<String, Criterion> all = new LinkedHashMap<>();
      for (CSVRecord r : parser) {
        all.put(
            r.get(0), new Criterion(r.get(0), r.get(1), r.get(2), r.get(3), r.get(4), r.get(5)));
      }
      return all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
