package org.curbcut.scorer.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import org.curbcut.core.score.Analysis;
import org.curbcut.core.score.Counts;
import org.curbcut.core.score.Score;
import org.curbcut.core.score.Subset;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows made up to have the counts that the source paper reports: 78 violated, then 172 not. */
class PaperTest {
  private static Analysis analysis;

  @BeforeAll
  static void score(@TempDir Path path) {
    ScoringFolder folder =
        new ScoringFolder(path)
            .labelled(runs("78+ 172-"))
            .answered("axe", runs("28t 50f 3t 169f"))
            .answered("cued", runs("45t 6f 13t 14f 33t 139f"))
            .answered("criterion", runs("46t 5f 27u 28t 79f 65u"))
            .answered("worker", runs("42t 9f 25t 2f 53t 119f"))
            .answered("batch", runs("5f 42t 4f 17f 10t 30f 33t 109f"))
            .answered("first", runs("66t 12f 50t 122f"))
            .answered("second", runs("69t 9f 56t 116f"));
    folder.repeats = List.of("first,second");
    analysis = folder.analysis();
  }

  private static String runs(String runs) {
    StringBuilder letters = new StringBuilder();
    for (String run : runs.split(" ", -1)) {
      letters.append(
          run.substring(run.length() - 1)
              .repeat(Integer.parseInt(run.substring(0, run.length() - 1))));
    }
    return letters.toString();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 28, 3, 0, .90, .36, .51",
    "1, 58, 33, 0, .64, .74, .69",
    "2, 46, 28, 92, .62, .59, .61",
    "3, 67, 53, 0, .56, .86, .68",
    "4, 52, 33, 0, .61, .67, .64"
  })
  void givesItsRatios(
      int condition, int tp, int fp, int undetermined, double precision, double recall, double f1) {
    Counts counts = analysis.conditions().get(condition).counts();
    assertThat(List.of(counts.rows(), counts.tp(), counts.fp(), counts.undetermined()))
        .containsExactly(250, tp, fp, undetermined);
    assertThat(new double[] {counts.precision(), counts.recall(), counts.f1()})
        .containsExactly(new double[] {precision, recall, f1}, within(0.005));
  }

  @Test
  void scoresEveryConditionOnTheRowsThatOneCommittedTo() {
    assertThat(analysis.conditions().get(2).counts().conditionalRecall()).isEqualTo(46 / 51.0);
    assertThat(analysis.committed()).extracting(Subset::name).containsExactly("criterion");
    List<Subset.Entry> committed = analysis.committed().get(0).conditions().subList(1, 5);
    assertThat(committed).extracting(entry -> entry.counts().rows()).containsOnly(158);
    assertThat(committed)
        .extracting(entry -> entry.counts().recall())
        .containsExactly(45 / 51.0, 46 / 51.0, 42 / 51.0, 42 / 51.0);
  }

  @Test
  void givesItsUnionAndIntersection() {
    Analysis.Pair pair =
        analysis.pairs().stream()
            .filter(p -> p.a().equals("worker") && p.b().equals("batch"))
            .findFirst()
            .orElseThrow();
    assertThat(pair.union()).isEqualTo(new Score.Alarms(74, 63));
    assertThat(pair.intersection()).isEqualTo(new Score.Alarms(45, 23));
  }

  @Test
  void givesItsAgreementBetweenRepeats() {
    Analysis.Repeats repeats = analysis.repeats().get(0);
    assertThat(repeats.agreement()).isEqualTo(241 / 250.0);
    assertThat(repeats.flips())
        .hasSize(9)
        .allMatch(flip -> flip.results().equals(List.of("false", "true")));
    // The second repeat says true on half of the rows, so chance agreement is a half.
    assertThat(repeats.kappa()).isCloseTo((0.964 - 0.5) / 0.5, within(1e-12));
  }
}
