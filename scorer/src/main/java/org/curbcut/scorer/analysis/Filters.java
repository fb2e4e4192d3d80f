package org.curbcut.scorer.analysis;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.curbcut.core.InputException;

/** Chooses the labelled rows to be scored. */
final class Filters {
  private static final Pattern RULE = Pattern.compile("(?s)([^=~]+?)(!?)([=~])(.*)");

  private Filters() {}

  /**
   * Their numbers. A row must meet one of the rules that ask for a value of a column, and all
   * others.
   */
  static int[] apply(
      LabelSet labels, List<String> rules, List<Path> excluded, Consumer<String> warnings) {
    Map<String, Predicate<LabelledRow>> wanted = new HashMap<>();
    List<Predicate<LabelledRow>> tests = new ArrayList<>();
    for (String written : rules) {
      Matcher rule = RULE.matcher(written);
      if (!rule.matches()) {
        throw new InputException(
            "--where '" + written + "' is not a column, then =, !=, ~ or !~, then a value.");
      }
      String column = labels.column(rule.group(1), "--where");
      String value = rule.group(4).strip().toLowerCase(Locale.ROOT);
      Predicate<String> fits =
          rule.group(3).equals("=")
              ? cell -> cell.equals(value) || cell.lines().anyMatch(value::equals)
              : cell -> cell.contains(value);
      Predicate<LabelledRow> test = row -> fits.test(row.value(column).toLowerCase(Locale.ROOT));
      if (labels.rows().stream().noneMatch(test)) {
        warnings.accept("No row has '" + rule.group(4) + "' in its " + column + ".");
      }
      if (rule.group(2).isEmpty()) {
        wanted.merge(column, test, Predicate::or);
      } else {
        tests.add(test.negate());
      }
    }
    tests.addAll(wanted.values());
    for (Path list : excluded) {
      Set<String> pages = pages(labels, list, warnings);
      tests.add(row -> !pages.contains(row.page()));
    }
    Predicate<LabelledRow> all = tests.stream().reduce(row -> true, Predicate::and);
    int[] kept =
        IntStream.range(0, labels.rows().size())
            .filter(row -> all.test(labels.rows().get(row)))
            .toArray();
    if (kept.length == 0) {
      throw new InputException(
          "--where and --exclude-pages leave no row of " + labels.file() + ".");
    }
    return kept;
  }

  private static Set<String> pages(LabelSet labels, Path list, Consumer<String> warnings) {
    Set<String> pages = new HashSet<>();
    List<String> unknown = new ArrayList<>();
    for (String page : PageNames.listedIn(list).keySet()) {
      int row = labels.firstRow(page);
      if (row < 0) {
        unknown.add(page);
      } else {
        pages.add(labels.rows().get(row).page());
      }
    }
    if (!unknown.isEmpty()) {
      warnings.accept(
          "Pages in %s that have no label exclude nothing: %d, such as %s."
              .formatted(list, unknown.size(), unknown.get(0)));
    }
    return pages;
  }
}
