package org.curbcut.scorer.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.curbcut.core.label.Label;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NegativesTest {
  @TempDir Path path;
  private final List<String> notices = new ArrayList<>();

  /** All 20 pages break 1.1.1, and the first four 1.4.3 too. */
  private List<Label> sample(long seed, long order, Path pages) {
    List<String> lines = new ArrayList<>();
    IntStream.range(0, 24)
        .forEach(
            i ->
                lines.add(
                    "p%d,%s,v%d,note %d".formatted(i % 20, i < 20 ? "1.1.1" : "1.4.3", i % 2, i)));
    Collections.shuffle(lines, new Random(order));
    Path file =
        new ScoringFolder(path)
            .write("findings.csv", "page,criterion,vendor,note\n" + String.join("\n", lines));
    return new Negatives(file, pages, notices::add).sample(5, seed, null);
  }

  private static List<String> inferred(List<Label> labels) {
    return labels.stream()
        .filter(label -> !label.violated())
        .map(label -> label.page() + " " + label.criterion())
        .toList();
  }

  @Test
  void negativesAreMarkedAndComeFromPagesWithNoSuchFinding() {
    List<Label> labels = sample(42, 1, null);
    assertThat(labels)
        .filteredOn(Label::violated)
        .hasSize(24)
        .allMatch(label -> label.columns().get("inferred").equals("false"));
    assertThat(labels)
        .filteredOn(label -> !label.violated())
        .hasSize(5)
        .allSatisfy(
            label -> {
              int page = Integer.parseInt(label.page().substring(1));
              assertThat(page).isGreaterThan(3);
              assertThat(label.columns())
                  .containsEntry("inferred", "true")
                  .containsEntry("vendor", "v" + page % 2)
                  .containsEntry("note", "");
            });
    assertThat(notices).contains("Fewer than 5 pages are free of 1.1.1 (0).");
  }

  @Test
  void theSeedAloneDecidesTheSample() {
    assertThat(inferred(sample(42, 1, null)))
        .isEqualTo(inferred(sample(42, 2, null)))
        .isNotEqualTo(inferred(sample(43, 1, null)));
  }

  @Test
  void aListedPageWithNoFindingCanBeDrawn() {
    assertThat(inferred(sample(42, 1, new ScoringFolder(path).write("pages.txt", "p1\nclean\n"))))
        .hasSize(6)
        .contains("clean 1.1.1");
  }

  @Test
  void aListOfPagesGivesTheirColumns() {
    assertThat(sample(42, 1, new ScoringFolder(path).write("pages.csv", "page,vendor\nclean,v9\n")))
        .filteredOn(label -> label.page().equals("clean"))
        .isNotEmpty()
        .allMatch(label -> label.columns().get("vendor").equals("v9"));
  }

  @Test
  void aPassIsNeverTakenForAFinding() {
    Path file =
        new ScoringFolder(path)
            .write("findings.csv", "page,criterion,status\na,1.1.1,Fail\nb,1.1.1,Pass\n");
    assertThatThrownBy(() -> new Negatives(file, null, notices::add))
        .hasMessageContaining("line 3: The status 'Pass'");
  }
}
