package org.curbcut.report.repair;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.stream.Stream;

/**
 * A diff that {@code patch} and {@code git apply} take, in whatever encoding and line ends the page
 * has.
 */
final class UnifiedDiff {
  private static final int CONTEXT = 3;

  private UnifiedDiff() {}

  /** Empty if the two are equal. */
  static byte[] of(String name, byte[] before, byte[] after) {
    List<String> old = lines(before);
    String path = new String(name.getBytes(UTF_8), ISO_8859_1).replaceAll("\\p{Cntrl}", "_");
    String end = path.contains(" ") ? "\t" : "";
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            "a/" + path + end, "b/" + path + end, old, DiffUtils.diff(old, lines(after)), CONTEXT);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < diff.size(); i++) {
      String line = diff.get(i);
      text.append(line)
          .append(
              i < 2 || line.startsWith("@@")
                  ? "\n"
                  : line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  /** Each keeps its line end, so that a missing last one counts. */
  private static List<String> lines(byte[] text) {
    return Stream.of(new String(text, ISO_8859_1).split("(?<=\n)", -1))
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
