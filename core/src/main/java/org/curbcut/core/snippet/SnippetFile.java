package org.curbcut.core.snippet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.label.Tables;

/** Reads a file of cases: CSV, JSON or JSON Lines with {@code html} and {@code expected}. */
public final class SnippetFile {
  private static final int MAX_CASES = 10_000;
  private static final int MAX_CHARACTERS = 100_000;

  private SnippetFile() {}

  /**
   * The file's cases, in order.
   *
   * @throws InputException naming the line of the first case that cannot be read
   */
  public static List<Snippet> read(Path file, Numbering numbering) {
    List<Tables.Line> lines = Tables.read("the case file", file, List.of("html", "expected"));
    if (lines.size() > MAX_CASES) {
      throw new InputException("The case file " + file + " has over " + MAX_CASES + " cases.");
    }
    Map<String, Snippet> cases = new LinkedHashMap<>();
    for (Tables.Line line : lines) {
      try {
        Snippet snippet = snippet(line, numbering);
        if (cases.put(snippet.id(), snippet) != null) {
          throw new InputException("An earlier case has the id '" + snippet.id() + "'.");
        }
      } catch (InputException e) {
        throw Tables.at(file, line.number(), String.valueOf(e.getMessage()));
      }
    }
    return List.copyOf(cases.values());
  }

  private static Snippet snippet(Tables.Line line, Numbering numbering) {
    UnaryOperator<String> cell = column -> line.cells().getOrDefault(column, "");
    String html = cell.apply("html");
    if (html.isEmpty() || html.length() > MAX_CHARACTERS) {
      throw new InputException("html must hold from 1 to " + MAX_CHARACTERS + " characters.");
    }
    List<Snippet.Defect> defects = defects(cell.apply("expected"), Numbering.WCAG);
    if (numbering == Numbering.RGAA) {
      defects =
          cell.apply("rgaa").isEmpty()
              ? defects.stream().map(SnippetFile::inRgaa).toList()
              : defects(cell.apply("rgaa"), numbering);
    }
    return new Snippet(
        cell.apply("id").isEmpty() ? "line " + line.number() : cell.apply("id"), html, defects);
  }

  private static Snippet.Defect inRgaa(Snippet.Defect defect) {
    Set<String> primary = Rgaa.testing(defect.primary());
    if (primary.isEmpty()) {
      throw new InputException(
          "RGAA 4.1 has no criterion for "
              + String.join("", defect.primary())
              + ". Add an rgaa label, or leave the case out.");
    }
    return new Snippet.Defect(primary, Rgaa.testing(defect.defensible()));
  }

  private static List<Snippet.Defect> defects(String written, Numbering numbering) {
    if (written.matches("(?i)\\W*none\\W*|\\[]")) {
      return List.of();
    }
    List<Snippet.Defect> defects = new ArrayList<>();
    for (String defect : written.split("[;,]", -1)) {
      List<String> criteria =
          Stream.of(defect.split("\\|", -1))
              .map(each -> each.replaceAll("[\\s\\[\\]\"]", ""))
              .toList();
      for (String criterion : criteria) {
        if (!numbering.has(criterion)) {
          throw new InputException(
              "'%s' is no %s criterion. Write NONE, or defects apart by ';', each as criteria apart by '|'."
                  .formatted(criterion, numbering));
        }
      }
      defects.add(new Snippet.Defect(Set.of(criteria.get(0)), Set.copyOf(criteria)));
    }
    return defects;
  }
}
