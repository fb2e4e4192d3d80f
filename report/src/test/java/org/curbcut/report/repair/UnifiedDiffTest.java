package org.curbcut.report.repair;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnifiedDiffTest {
  @Test
  void gitAppliesItWhateverTheLineEnds(@TempDir Path folder) throws Exception {
    List<String> parts = List.of("a", "\n", "\r\n", "\u00e9", "--- b\n", "@@\n");
    Random random = new Random(5);
    for (int round = 0; round < 25; round++) {
      String old =
          random.ints(40, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining());
      byte[] fixed =
          new StringBuilder(old)
              .insert(random.nextInt(old.length()), "x")
              .append(parts.get(round % 2))
              .toString()
              .getBytes(ISO_8859_1);
      Path page = Files.write(folder.resolve("my page.html"), old.getBytes(ISO_8859_1));
      Files.write(
          folder.resolve("fixes.diff"),
          UnifiedDiff.of(
              "my page.html", old.getBytes(ISO_8859_1), fixed, line -> line.contains("a")));
      Process git =
          new ProcessBuilder("git", "apply", "fixes.diff")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
      String said = new String(git.getInputStream().readAllBytes(), UTF_8);
      assertThat(git.waitFor()).as(said).isZero();
      assertThat(page).hasBinaryContent(fixed);
    }
  }

  @Test
  void itsContextStopsShortOfTokens() {
    String page = "a\nb\nTOKEN\nc\nd\nTOKEN\ne\nf\ng\nh\ni\nj\n";
    byte[] diff =
        UnifiedDiff.of(
            "p",
            page.getBytes(UTF_8),
            page.replace("c", "C").replace("f", "F").getBytes(UTF_8),
            line -> line.contains("TOKEN"));
    assertThat(new String(diff, UTF_8))
        .isEqualTo(
            "--- a/p\n"
                + "+++ b/p\n"
                + "@@ -4,2 +4,2 @@\n"
                + "-c\n"
                + "+C\n"
                + " d\n"
                + "@@ -7,5 +7,5 @@\n"
                + " e\n"
                + "-f\n"
                + "+F\n"
                + " g\n"
                + " h\n"
                + " i\n");
  }
}
