package org.curbcut.scorer.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import org.curbcut.core.score.Estimate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BootstrapTest {
  @TempDir Path path;

  @Test
  void intervalsCoverTheTruthAsOftenAsTheyClaimWithAHundredPages() {
    assertThat(Arrays.stream(new Coverage(100, 0.86, 0.29).measure(1500, 600)))
        .allSatisfy(share -> assertThat(share).isBetween(92.0, 98.0));
  }

  @Test
  void rowsThatGoWrongTogetherWidenTheInterval() {
    StringBuilder labels = new StringBuilder("page,criterion,label\n");
    StringBuilder byPage = new StringBuilder("page,criterion,result\n");
    StringBuilder byRow = new StringBuilder(byPage);
    for (int row = 0; row < 160; row++) {
      String key = "p" + row / 4 + ",1.4." + (1 + row % 4) + ",";
      labels.append(key).append("true\n");
      byPage.append(key).append(row / 4 % 2 == 0).append('\n');
      byRow.append(key).append(row % 2 == 0).append('\n');
    }
    var both =
        new ScoringFolder(path)
            .labels(labels.toString())
            .predict("a.csv", byPage.toString())
            .predict("b.csv", byRow.toString())
            .analysis()
            .conditions();
    // The binomial interval for 40 pages; for 160 independent rows it would start at 0.42.
    assertThat(both.get(0).intervals().recall().low()).isCloseTo(0.35, within(0.03));
    assertThat(both.get(1).intervals().recall()).isEqualTo(new Estimate(0.5, 0.5, 0.5));
  }

  @Test
  void aPerfectScoreStillHasAnInterval() {
    Estimate precision =
        new ScoringFolder(path)
            .labelled("+".repeat(10))
            .answered("a", "t".repeat(10))
            .analysis()
            .conditions()
            .get(0)
            .intervals()
            .precision();
    // Clopper and Pearson's bound for 10 of 10.
    assertThat(precision.low()).isCloseTo(0.6915, within(1e-4));
  }

  @Test
  void differencesArePairedAndSeeded() {
    ScoringFolder folder =
        new ScoringFolder(path)
            .labelled("++-".repeat(40))
            .answered("a", "tft".repeat(40))
            .answered("b", "tft".repeat(40));
    assertThat(folder.analysis().pairs().get(0).difference().f1())
        .isEqualTo(new Estimate(0.0, null, null));
    assertThat(folder.analysis().warnings()).isEmpty();
    Estimate.Ratios first = folder.analysis().conditions().get(0).intervals();
    assertThat(folder.analysis().conditions().get(0).intervals()).isEqualTo(first);
    folder.seed = 7;
    assertThat(folder.analysis().conditions().get(0).intervals()).isNotEqualTo(first);
  }

  @Test
  void resamplesWithNoAlarmCountAgainstF1() {
    ScoringFolder folder =
        new ScoringFolder(path).labelled("+".repeat(50)).answered("rare", "t" + "f".repeat(49));
    assertThat(folder.analysis().conditions().get(0).intervals().f1().low()).isZero();
  }
}
