package org.curbcut.cli.terminal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import org.curbcut.core.Texts;
import org.curbcut.report.findings.UnseenPage;

/** The pages that were never seen, with each cause and its remedy once. */
public final class UnseenText {
  private static final int MOST_CAUSES = 20;
  private static final int MOST_PAGES = 10;
  private static final int WIDTH = 1200;

  private UnseenText() {}

  /** Empty if there is none. */
  public static String of(List<UnseenPage> pages) {
    if (pages.isEmpty()) {
      return "";
    }
    Collection<List<UnseenPage>> alike =
        pages.stream()
            .collect(groupingBy(UnseenPage::words, LinkedHashMap::new, toList()))
            .values();
    List<String> lines = new ArrayList<>();
    lines.add("Never seen (" + Texts.count(pages.size(), "page") + ")");
    for (List<UnseenPage> group : alike.stream().limit(MOST_CAUSES).toList()) {
      lines.add(
          "  " + TerminalText.clip(names(group.stream().map(UnseenPage::page).toList()), WIDTH));
      lines.add("      " + TerminalText.clip(group.get(0).cause(), WIDTH));
      lines.add("      " + TerminalText.clip(group.get(0).remedy(), WIDTH));
    }
    if (alike.size() > MOST_CAUSES) {
      lines.add("… and " + (alike.size() - MOST_CAUSES) + " more causes, which --json lists.");
    }
    return String.join("\n", lines);
  }

  /** Why a gate has not passed. {@code what} follows a count of the pages. */
  public static String refusal(String what, List<String> pages) {
    return TerminalText.clip(
        "curbcut: The gate cannot pass, with %s %s: %s."
            .formatted(Texts.count(pages.size(), "page"), what, names(pages)),
        WIDTH);
  }

  private static String names(List<String> pages) {
    int more = pages.size() - MOST_PAGES;
    return pages.stream().limit(MOST_PAGES).collect(joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }
}
