package org.curbcut.cli.terminal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.curbcut.core.Texts;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.report.OpenWork;

/** A run's questions and gaps, in a line for each criterion or gap. The report has the rest. */
final class OpenWorkText {
  private static final int MOST_GAPS = 5;
  private static final int WIDTH = 150;

  private OpenWorkText() {}

  /** Empty if there is none. */
  static String questions(OpenWork work) {
    if (work.questions() == 0) {
      return "";
    }
    return work.topics().stream()
        .collect(groupingBy(OpenWork.Topic::criterion, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(each -> "  " + TerminalText.clip(line(each.getKey(), each.getValue()), WIDTH))
        .collect(
            joining(
                "\n",
                "Questions to judge (%d in %s)\n"
                    .formatted(work.questions(), Texts.count(work.rowsWithQuestions(), "row")),
                ""));
  }

  private static String line(Criterion criterion, List<OpenWork.Topic> topics) {
    return topics.stream()
        .map(topic -> topic.check() + (topic.count() == 1 ? "" : " (" + topic.count() + ")"))
        .collect(joining(", ", criterion.id() + " " + criterion.name() + ": ", ""));
  }

  /** Empty if there is none. */
  static String gaps(OpenWork work) {
    List<OpenWork.Gap> gaps = work.gaps();
    if (gaps.isEmpty()) {
      return "";
    }
    List<String> lines = new ArrayList<>();
    lines.add("Not inspected (" + Texts.count(work.rowsWithGaps(), "row") + ")");
    for (OpenWork.Gap gap : gaps.subList(0, Math.min(MOST_GAPS, gaps.size()))) {
      lines.add("  " + TerminalText.clip(gap.words(), WIDTH));
      lines.add(
          "      "
              + TerminalText.clip(
                  "On "
                      + Texts.count(gap.pages().count(), "page")
                      + ": "
                      + String.join(", ", gap.criteria()),
                  WIDTH));
    }
    if (gaps.size() > MOST_GAPS) {
      lines.add("… and " + (gaps.size() - MOST_GAPS + work.gapsLeftOut()) + " more in the report.");
    }
    return String.join("\n", lines);
  }
}
