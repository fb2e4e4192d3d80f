package org.curbcut.report.findings;

import java.util.ArrayList;
import java.util.List;
import org.curbcut.core.Texts;
import org.curbcut.core.score.Conformance;
import org.curbcut.report.text.ReportText;

/** The remarks beside a term in a conformance table. */
public final class Remarks {
  private static final int FINDINGS_NAMED = 3;

  private Remarks() {}

  public static String on(Conformance line, List<Problem> problems) {
    int pages = line.violated() + line.passed() + line.notApplicable() + line.open();
    String of = " of the " + ReportText.count(pages, "audited page") + ".";
    List<String> sentences = new ArrayList<>();
    if (line.violated() > 0) {
      sentences.add("Violated on " + line.violated() + of);
      problems.stream()
          .filter(problem -> problem.stands() && problem.criterion().equals(line.criterion()))
          .map(problem -> Texts.cut(problem.message(), 300))
          .distinct()
          .limit(FINDINGS_NAMED)
          .forEach(sentences::add);
    }
    if (line.open() > 0) {
      sentences.add(
          "Not settled on "
              + line.open()
              + of
              + " Needed: "
              + Texts.cut(line.evidenceNeeded().get(0), 300));
    }
    if (sentences.isEmpty()) {
      sentences.add(
          line.passed() > 0 ? "No violation was found on any" + of : "It applies to none" + of);
    }
    return String.join(" ", sentences);
  }
}
