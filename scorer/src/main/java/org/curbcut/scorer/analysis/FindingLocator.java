package org.curbcut.scorer.analysis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.core.InputException;
import org.curbcut.core.label.Cells;
import org.curbcut.core.label.Tables;
import org.curbcut.core.score.ConditionFigures;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Selector;

/**
 * Says whether findings are at the labelled elements: by the selectors' text, or else by what they
 * select in the saved page. No script runs, so on a page with scripts only selectors that hold
 * wherever an element is moved can be compared.
 */
final class FindingLocator {
  private static final long MAX_PAGE_BYTES = 20L << 20;

  private static final String SCRIPTS =
      "script:not([type~=(?i)json|template|html|plain]), [onload], [onclick], [onerror]";

  /** A tag with ids and attributes, or any selector that ends in an id. */
  private static final Pattern PLACELESS =
      Pattern.compile("(?:[\\w-]|#|\\[[^\\]]*+\\])++|[^,\\[(]*#[\\w-]++");

  private enum Outcome {
    LOCATED,
    ELSEWHERE,
    UNVERIFIED
  }

  private final LabelSet labels;
  private String page = "";
  private Optional<Document> document = Optional.empty();
  private boolean scripted;

  FindingLocator(LabelSet labels) {
    this.labels = labels;
  }

  /** For each condition; empty if no violation has a selector. */
  List<ConditionFigures.Localisation> score(ScoredRows scored) {
    int[] marked =
        scored
            .numbers()
            .filter(
                row ->
                    scored.rows().get(row).violated()
                        && !scored.rows().get(row).value("selector").isEmpty())
            .toArray();
    List<List<Outcome>> outcomes =
        scored.conditions().stream().<List<Outcome>>map(condition -> new ArrayList<>()).toList();
    for (int row : marked) {
      for (int c = 0; c < outcomes.size(); c++) {
        ScoredRows.ScoredCondition condition = scored.conditions().get(c);
        Prediction prediction = condition.predictions().apply(row);
        if (prediction != null && condition.answers().alarm(row)) {
          outcomes.get(c).add(compare(scored.rows().get(row), prediction.selectors()));
        }
      }
    }
    return outcomes.stream()
        .filter(found -> marked.length > 0)
        .map(
            found ->
                new ConditionFigures.Localisation(
                    marked.length,
                    Collections.frequency(found, Outcome.LOCATED),
                    Collections.frequency(found, Outcome.ELSEWHERE),
                    Collections.frequency(found, Outcome.UNVERIFIED)))
        .toList();
  }

  private Outcome compare(LabelledRow label, List<String> found) {
    List<String> wanted = selectors(label);
    if (!Collections.disjoint(plain(wanted), plain(found))) {
      return Outcome.LOCATED;
    }
    List<List<Element>> mine =
        found.stream().map(selector -> select(label.page(), selector)).toList();
    List<List<Element>> theirs =
        wanted.stream().map(selector -> select(label.page(), selector)).toList();
    // A finding names one element, so a selector such as * earns nothing.
    if (mine.stream()
        .anyMatch(
            one -> one.size() == 1 && theirs.stream().anyMatch(set -> set.contains(one.get(0))))) {
      return Outcome.LOCATED;
    }
    boolean certain =
        !mine.isEmpty()
            && mine.stream().allMatch(one -> one.size() == 1)
            && theirs.stream().noneMatch(List::isEmpty);
    return certain ? Outcome.ELSEWHERE : Outcome.UNVERIFIED;
  }

  private List<String> selectors(LabelledRow label) {
    try {
      return Cells.selectors(label.value("selector"));
    } catch (InputException e) {
      throw Tables.at(labels.file(), label.line(), String.valueOf(e.getMessage()));
    }
  }

  private static List<String> plain(List<String> selectors) {
    return selectors.stream()
        .map(selector -> selector.replaceAll("\\s+", " ").replaceAll(" ?([>+~,]) ?", "$1"))
        .toList();
  }

  /** Rows come by page, so one parsed page is enough to keep. */
  private List<Element> select(String name, String selector) {
    if (!name.equals(page)) {
      page = name;
      document = PageNames.path(name).map(labels.folder()::resolve).flatMap(FindingLocator::parse);
      scripted = document.map(html -> html.selectFirst(SCRIPTS)).isPresent();
    }
    try {
      return selector.contains(">>>") || (scripted && !PLACELESS.matcher(selector).matches())
          ? List.of()
          : document.<List<Element>>map(html -> html.select(selector)).orElse(List.of());
    } catch (Selector.SelectorParseException | IllegalArgumentException unknownSyntax) {
      return List.of();
    }
  }

  private static Optional<Document> parse(Path file) {
    try {
      return Files.isRegularFile(file) && Files.size(file) <= MAX_PAGE_BYTES
          ? Optional.of(Jsoup.parse(file))
          : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
