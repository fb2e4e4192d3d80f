package org.curbcut.probes.rule.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;

/** How one repeated part of a page compares with its twins on the other pages. */
final class Tally {
  private final List<String> differences = new ArrayList<>();
  private int compared;

  /** Notes one other page, with how it differs if it does. */
  void add(Optional<String> difference) {
    compared++;
    difference.ifPresent(differences::add);
  }

  /**
   * Empty if the part is not repeated. Where most pages agree with this one, the fault is reported
   * on the others, so that one odd page does not fail a whole site.
   */
  Optional<Item> item(Supplier<Element> element, String criterion, String check) {
    if (compared == 0) {
      return Optional.empty();
    }
    boolean odd = 2 * differences.size() >= compared;
    String message =
        odd
            ? differences.get(0)
            : "It is the same on %d of the %d other pages that have it."
                .formatted(compared - differences.size(), compared);
    return Optional.of(
        new Item(
            odd ? Item.Kind.VIOLATION : Item.Kind.PASS,
            element.get(),
            List.of(criterion),
            check,
            message,
            odd ? Impact.MODERATE : null,
            new TreeMap<>(
                Map.of("pages_compared", compared, "pages_that_differ", differences.size())),
            null));
  }
}
