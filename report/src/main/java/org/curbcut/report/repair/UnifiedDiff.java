package org.curbcut.report.repair;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A diff that {@code patch} and {@code git apply} take, in whatever encoding and line ends the page
 * has. Its context stops short of lines that hold a token, which the library's writer cannot do.
 */
final class UnifiedDiff {
  private static final int CONTEXT = 3;

  private final List<String> old;
  private final Predicate<String> holdsToken;
  private final StringBuilder text = new StringBuilder();

  /** How many of the old lines the hunks so far have passed. */
  private int passed;

  private UnifiedDiff(List<String> old, Predicate<String> holdsToken) {
    this.old = old;
    this.holdsToken = holdsToken;
  }

  /** Empty if the two are equal. {@code holdsToken} gets lines whose characters are bytes. */
  static byte[] of(String name, byte[] before, byte[] after, Predicate<String> holdsToken) {
    UnifiedDiff diff = new UnifiedDiff(lines(before), holdsToken);
    List<AbstractDelta<String>> changes = DiffUtils.diff(diff.old, lines(after)).getDeltas();
    if (changes.isEmpty()) {
      return new byte[0];
    }
    String path = new String(name.getBytes(UTF_8), ISO_8859_1).replaceAll("\\p{Cntrl}", "_");
    String end = path.contains(" ") ? "\t\n" : "\n";
    diff.text.append("--- a/" + path + end + "+++ b/" + path + end);
    int first = 0;
    for (int next = 1; next <= changes.size(); next++) {
      if (next == changes.size() || diff.areApart(changes.get(next - 1), changes.get(next))) {
        diff.addHunk(changes.subList(first, next));
        first = next;
      }
    }
    return diff.text.toString().getBytes(ISO_8859_1);
  }

  private boolean areApart(AbstractDelta<String> one, AbstractDelta<String> next) {
    List<String> between = old.subList(end(one), next.getSource().getPosition());
    return between.size() > 2 * CONTEXT || between.stream().anyMatch(holdsToken);
  }

  private void addHunk(List<AbstractDelta<String>> changes) {
    int start = changes.get(0).getSource().getPosition();
    int end = end(changes.get(changes.size() - 1));
    // With no line after a hunk, git takes it for the end of the file.
    int trailing = Math.min(old.size() - end, Math.max(1, context(end, 1)));
    // So does patch, with fewer lines after it than before.
    int leading =
        Math.min(context(start - 1, -1), end + trailing == old.size() ? CONTEXT : trailing);
    int from = start - leading;
    int length = end + trailing - from;
    int growth =
        changes.stream().mapToInt(each -> each.getTarget().size() - each.getSource().size()).sum();
    int newFrom = changes.get(0).getTarget().getPosition() - leading;
    text.append("@@ -" + range(from, length) + " +" + range(newFrom, length + growth) + " @@\n");
    passed = from;
    for (AbstractDelta<String> change : changes) {
      add(' ', old.subList(passed, change.getSource().getPosition()));
      add('-', change.getSource().getLines());
      add('+', change.getTarget().getLines());
      passed = end(change);
    }
    add(' ', old.subList(end, end + trailing));
    passed = end + trailing;
  }

  /** How many lines may be shown, from this one on in a direction. */
  private int context(int first, int step) {
    int count = 0;
    for (int line = first;
        count < CONTEXT && line >= passed && line < old.size() && !holdsToken.test(old.get(line));
        line += step) {
      count++;
    }
    return count;
  }

  private void add(char sign, List<String> lines) {
    for (String line : lines) {
      text.append(sign)
          .append(line)
          .append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
    }
  }

  private static String range(int from, int length) {
    return (length == 0 ? from : from + 1) + "," + length;
  }

  private static int end(AbstractDelta<String> change) {
    return change.getSource().getPosition() + change.getSource().size();
  }

  /** Each keeps its line end, so that a missing last one counts. */
  private static List<String> lines(byte[] text) {
    return Stream.of(new String(text, ISO_8859_1).split("(?<=\n)", -1))
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
