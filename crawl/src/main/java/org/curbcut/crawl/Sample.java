package org.curbcut.crawl;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.Survey;

/**
 * Some pages of each template, and others at random, as WCAG-EM asks. A page's place in the random
 * order comes from its path and the seed, so it does not change when other pages come and go.
 */
record Sample(List<Survey.Template> templates, List<String> random) {
  static final Sample NONE = new Sample(List.of(), List.of());

  /** A shape that this share of the pages have tells no template from another. */
  private static final double COMMON_SHARE = 0.8;

  private static final double MIN_SIMILARITY = 0.6;
  private static final int NEGLIGIBLE_DIFFERENCE = 2;

  /** How a page is made. */
  record Structure(Set<String> features, Set<String> shapes) {
    private boolean resembles(Structure other) {
      long both = shapes.stream().filter(other.shapes::contains).count();
      long either = shapes.size() + other.shapes.size() - both;
      return features.equals(other.features)
          && (either - both <= NEGLIGIBLE_DIFFERENCE || both >= MIN_SIMILARITY * either);
    }
  }

  /** Pages that are {@code wanted} are in it besides. */
  static Sample of(Map<String, Structure> pages, CrawlPlan.Sampling how, Predicate<String> wanted) {
    Comparator<String> randomOrder =
        Comparator.comparing(name -> Hashes.of(String.valueOf(how.seed()), Addresses.local(name)));
    List<Survey.Template> templates = new ArrayList<>();
    Set<String> rest = new HashSet<>(pages.keySet());
    int structured = 0;
    for (List<String> members : group(pages, randomOrder)) {
      List<String> first = members.subList(0, Math.min(how.perTemplate(), members.size()));
      structured += first.size();
      first.forEach(rest::remove);
      templates.add(
          new Survey.Template(
              members.size(), members.stream().filter(wanted.or(first::contains)).toList()));
    }
    // Drawn before the wanted pages are taken out, so that a retest draws the same.
    Stream<String> drawn =
        rest.stream()
            .sorted(randomOrder.reversed())
            .limit((structured * (long) how.randomPercent() + 99) / 100);
    templates.sort(Comparator.comparing(Survey.Template::pages).reversed());
    return new Sample(templates, drawn.filter(wanted.negate()).toList());
  }

  private static List<List<String>> group(Map<String, Structure> pages, Comparator<String> order) {
    Map<String, Integer> uses = new HashMap<>();
    pages
        .values()
        .forEach(page -> page.shapes().forEach(shape -> uses.merge(shape, 1, Integer::sum)));
    Map<Structure, List<String>> groups = new LinkedHashMap<>();
    for (String name : pages.keySet().stream().sorted(order).toList()) {
      Structure whole = requireNonNull(pages.get(name));
      Structure own =
          new Structure(
              whole.features(),
              whole.shapes().stream()
                  .filter(shape -> uses.getOrDefault(shape, 0) < COMMON_SHARE * pages.size())
                  .collect(Collectors.toSet()));
      Structure template = groups.keySet().stream().filter(own::resembles).findFirst().orElse(own);
      groups.computeIfAbsent(template, unused -> new ArrayList<>()).add(name);
    }
    return List.copyOf(groups.values());
  }

  boolean holds(String name) {
    return random.contains(name)
        || templates.stream().anyMatch(template -> template.sampled().contains(name));
  }
}
