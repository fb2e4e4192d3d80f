package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.curbcut.core.Texts;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.PageText;

/** Collects the items of one visit, once for each element and check. */
final class Findings {
  private static final int MAX_PASSES = 25;

  private final boolean english;
  private final List<Item> items = new ArrayList<>();
  private final Map<List<Object>, Set<String>> reported = new HashMap<>();

  Findings(String language) {
    english = PageText.isEnglish(language);
  }

  static String quote(String text) {
    return '"' + Texts.cut(text, 120) + '"';
  }

  boolean isEnglish() {
    return english;
  }

  /** A violation that rests on English words, and so a candidate in any other language. */
  Item.Kind worded() {
    return english ? VIOLATION : CANDIDATE;
  }

  List<Item> items() {
    return items;
  }

  void add(Item.Kind kind, Element element, String criterion, String check, String message) {
    add(kind, element, List.of(criterion), check, message, Map.of());
  }

  void add(
      Item.Kind kind,
      Element element,
      List<String> criteria,
      String check,
      String message,
      Map<String, Object> facts) {
    Set<String> elements =
        reported.computeIfAbsent(List.of(kind, check, criteria), key -> new HashSet<>());
    if ((kind != PASS || elements.size() < MAX_PASSES) && elements.add(element.selector())) {
      items.add(
          new Item(
              kind,
              element,
              criteria,
              check,
              message,
              kind == VIOLATION ? Impact.SERIOUS : null,
              new TreeMap<>(facts),
              null));
    }
  }

  /** Runs rules whose violations count only as candidates. */
  void inDoubt(Runnable rules) {
    int first = items.size();
    rules.run();
    items
        .subList(first, items.size())
        .replaceAll(
            i ->
                i.kind() == VIOLATION
                    ? new Item(
                        CANDIDATE,
                        i.element(),
                        i.criteria(),
                        i.check(),
                        i.message(),
                        null,
                        i.facts(),
                        null)
                    : i);
  }
}
