package org.curbcut.core.snippet;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.curbcut.core.Resources;
import org.curbcut.core.criteria.Catalog;

/** A way to number criteria. */
public enum Numbering {
  WCAG("WCAG 2.2 (levels A and AA)", "2.4.5", "\\d\\.\\d\\.\\d{1,2}"),
  RGAA("RGAA 4.1", "12.3", "\\d{1,2}\\.\\d{1,2}");

  private final String standard;
  private final String example;
  private final Pattern number;

  Numbering(String standard, String example, String form) {
    this.standard = standard;
    this.example = example;
    // Not a part of a longer number, of a ratio such as 4.5:1, or of a length such as 1.5em.
    this.number = Pattern.compile("(?<!\\d|\\d\\.)" + form + "(?![.:]?\\d|[a-z%])");
  }

  /** The same for every fragment, so it does not tell how many defects there are. */
  public String instructions() {
    return Resources.text(Numbering.class, "instructions.md").formatted(standard, example).strip();
  }

  /**
   * The numbers of this form in a text, in order and once each, whether or not such criteria exist.
   */
  public List<String> numbersIn(String text) {
    return number.matcher(text).results().map(MatchResult::group).distinct().toList();
  }

  /** Whether a criterion of this number exists. */
  public boolean has(String criterion) {
    return this == RGAA
        ? Rgaa.TESTS.containsKey(criterion)
        : Catalog.auditable().stream().anyMatch(known -> known.id().equals(criterion));
  }
}
