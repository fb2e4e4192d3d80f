package org.curbcut.server.live;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.curbcut.core.Texts;
import org.curbcut.core.page.Survey;

/** Tells a terminal's user which links a crawl did not follow, and how to add them. */
final class LeftOutText {
  private static final int MAX_LINES = 20;

  private LeftOutText() {}

  static List<String> of(Survey survey) {
    List<String> notices = new ArrayList<>();
    if (!survey.includable().isEmpty()) {
      notices.add(
          "A signed-in crawl follows only sitemaps and the site's navigation. To add these links,"
              + " if they change nothing:"
              + lines(survey.includable()));
    }
    if (!survey.acting().isEmpty()) {
      notices.add(
          "These links seem to sign out or to change something, and were left out. To visit one,"
              + " name its whole address as a page, or with --include and no * or {id}:"
              + lines(survey.acting()));
    }
    return notices;
  }

  private static String lines(List<Survey.LeftOut> groups) {
    return groups.stream()
            .limit(MAX_LINES)
            .map(
                group ->
                    "\n  %s  (%s, such as %s)"
                        .formatted(
                            group.acts() ? group.pattern() : group.include(),
                            Texts.count(group.count(), "link"),
                            Texts.cut(group.example(), 200)))
            .collect(joining())
        + (groups.size() > MAX_LINES
            ? "\n  The report has " + Texts.count(groups.size() - MAX_LINES, "more pattern") + "."
            : "");
  }
}
