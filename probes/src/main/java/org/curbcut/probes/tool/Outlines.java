package org.curbcut.probes.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.AxLine;
import org.curbcut.browser.AxNode;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Observation;

/** The tools that give a part of the page as one long text. */
final class Outlines {
  private static final int MAX_ROOTS = 50;
  private static final int MAX_TEXT = 200_000;

  private Outlines() {}

  static Observation dom(Tab tab, ToolArguments arguments) {
    List<String> roots = Notes.selectors(arguments.matches(tab, MAX_ROOTS + 1));
    List<String> parts = new ArrayList<>();
    for (String root : shown(roots)) {
      parts.add(tab.callAt(root, ReadingTools.SCRIPT, "markup", MAX_TEXT).asText());
    }
    List<Frame> frames = tab.frames().stream().skip(1).toList();
    Set<String> inside =
        Coverage.inside(tab, shown(roots), frames.stream().map(Frame::owner).toList());
    for (Frame frame : frames) {
      if (inside.contains(frame.owner())) {
        parts.add("<!-- inside the frame " + frame.owner() + " -->");
        String root = frame.owner() + " >>> :root";
        parts.add(frame.call(ReadingTools.SCRIPT, "markup", root, MAX_TEXT).asText());
      }
    }
    return text("Markup of " + Notes.count(shown(roots).size(), "subtree") + ".", parts, roots);
  }

  static Observation accessibilityTree(Tab tab, ToolArguments arguments) {
    List<String> roots = Notes.selectors(arguments.matches(tab, MAX_ROOTS + 1));
    List<AxLine> tree = tab.accessibilityTree();
    Set<String> inside =
        Coverage.inside(tab, shown(roots), tree.stream().map(AxLine::selector).distinct().toList());
    List<AxLine> lines = tree.stream().filter(line -> inside.contains(line.selector())).toList();

    return text(
        lines.isEmpty()
            ? "Nothing here is in the accessibility tree."
            : "The accessibility tree: role, name, states, and the selector after @.",
        lines(lines),
        roots);
  }

  static List<String> lines(List<AxLine> tree) {
    int margin = tree.stream().mapToInt(AxLine::depth).min().orElse(0);
    return tree.stream().map(line -> "  ".repeat(line.depth() - margin) + format(line)).toList();
  }

  /** The saved bytes as the browser decoded them, by lines. */
  static Observation source(Tab tab, ToolArguments arguments) {
    String encoding = tab.call(ReadingTools.SCRIPT, "encoding").asText();
    Charset charset = Charset.isSupported(encoding) ? Charset.forName(encoding) : UTF_8;
    List<String> lines = new String(tab.source(), charset).lines().toList();
    int first = (int) arguments.number("from_line", 1, 1, Math.max(1, lines.size()));
    StringBuilder text = new StringBuilder();
    int next = first;
    for (; next <= lines.size() && text.length() < MAX_TEXT; next++) {
      text.append(next).append(": ").append(lines.get(next - 1)).append('\n');
    }
    String gap =
        next > lines.size()
            ? null
            : "Lines from %d on are left out. Ask for them with from_line.".formatted(next);
    if (text.length() > 2 * MAX_TEXT) {
      text.setLength(text.offsetByCodePoints(2 * MAX_TEXT, -1));
      gap =
          "Line %d is too long, and is cut. %s"
              .formatted(next - 1, requireNonNullElse(gap, ""))
              .strip();
    }
    String summary =
        "The page's source before any script ran, of %s."
            .formatted(Notes.count(lines.size(), "line"));
    return new Observation(summary, List.of(), text.toString(), List.of(":root"), List.of(), gap);
  }

  private static String format(AxLine line) {
    AxNode node = line.node();
    if (node.role().equals("StaticText")) {
      return "text " + Json.compact(node.name());
    }
    return Stream.of(
            node.role(),
            quoted("", node.name()),
            quoted("value=", node.value()),
            quoted("description=", node.description()),
            Notes.states(node),
            "@ " + line.selector())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static String quoted(String label, String text) {
    return text.isEmpty() ? "" : label + Json.compact(text);
  }

  private static List<String> shown(List<String> roots) {
    return roots.subList(0, Math.min(roots.size(), MAX_ROOTS));
  }

  private static Observation text(String summary, List<String> parts, List<String> roots) {
    String text = String.join("\n", parts);
    String gap = null;
    if (text.length() > MAX_TEXT) {
      text = text.substring(0, text.offsetByCodePoints(MAX_TEXT, -1));
      gap = "Cut at " + MAX_TEXT + " characters. Ask for the rest by selector.";
    } else if (roots.size() > MAX_ROOTS) {
      gap = "Matches after the first " + MAX_ROOTS + " are left out. Narrow the selector.";
    }
    return new Observation(summary, List.of(), text, shown(roots), List.of(), gap);
  }
}
