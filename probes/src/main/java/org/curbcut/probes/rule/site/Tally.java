package org.curbcut.probes.rule.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.curbcut.core.evidence.Element;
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

  /** The first difference, if this page is the odd one. */
  Optional<String> oddity() {
    return differences.stream().findFirst().filter(first -> 2 * differences.size() >= compared);
  }

  /**
   * Empty if the part is not repeated. Where most pages agree with this one, the fault is reported
   * on the others, so that one odd page does not fail a whole site.
   *
   * @param doubt what is left to judge if the page differs; empty if that is a violation
   */
  Optional<Item> item(Supplier<Element> element, String criterion, String check, String doubt) {
    if (compared == 0) {
      return Optional.empty();
    }
    boolean odd = oddity().isPresent();
    Item.Kind fault = doubt.isEmpty() ? Item.Kind.VIOLATION : Item.Kind.CANDIDATE;
    String message =
        odd
            ? (differences.get(0) + " " + doubt).strip()
            : "It is the same on %d of the %d other pages that have it."
                .formatted(compared - differences.size(), compared);
    return Optional.of(
        SiteProbe.item(
            odd ? fault : Item.Kind.PASS,
            element.get(),
            criterion,
            check,
            message,
            Map.of("pages_compared", compared, "pages_that_differ", differences.size())));
  }
}
