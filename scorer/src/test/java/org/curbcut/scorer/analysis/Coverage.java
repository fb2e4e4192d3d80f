package org.curbcut.scorer.analysis;

import java.util.List;
import java.util.SplittableRandom;
import org.curbcut.core.score.Estimate;

/**
 * Simulates benchmarks whose true ratios are known, and counts how often the intervals hold them.
 * Pages differ in size, in how much is wrong with them and in how hard they are, so rows are not
 * independent.
 *
 * @param falseAlarms the chance of an alarm on a row that is not violated
 */
record Coverage(int pages, double recall, double falseAlarms) {
  private static final double VIOLATED = 0.3;

  /** A second condition keeps this share of the first one's true alarms. */
  private static final double KEPT = 0.8;

  /** Prints the table in the documentation. */
  public static void main(String[] args) {
    System.out.println(
        "Pages, true precision and recall; coverage of precision, recall, F1 and a paired"
            + " difference");
    for (int pages : List.of(100, 30, 10)) {
      for (Coverage each :
          List.of(
              new Coverage(pages, 0.86, 0.29),
              new Coverage(pages, 0.36, 0.017),
              new Coverage(pages, 0.88, 0.012))) {
        double[] share = each.measure(4000, 2000);
        System.out.printf(
            "%3d  %.2f %.2f  %.1f %.1f %.1f %.1f%n",
            pages, each.precision(), each.recall, share[0], share[1], share[2], share[3]);
      }
    }
  }

  double precision() {
    return VIOLATED * recall / (VIOLATED * recall + (1 - VIOLATED) * falseAlarms);
  }

  /** In percent. An interval that is not given counts as a miss. */
  double[] measure(int trials, int resamples) {
    double[] truth = {
      precision(), recall, 2 * precision() * recall / (precision() + recall), (1 - KEPT) * recall
    };
    double[] covered = new double[truth.length];
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < trials; trial++) {
      List<Bootstrap.Draws> draws = new Bootstrap(resamples, trial).draw(benchmark(random));
      Estimate.Ratios first = Bootstrap.intervals(draws.get(0));
      List<Estimate> found =
          List.of(
              first.precision(),
              first.recall(),
              first.f1(),
              Bootstrap.difference(draws.get(0), draws.get(1)).recall());
      for (int i = 0; i < truth.length; i++) {
        Estimate e = found.get(i);
        covered[i] +=
            e.low() != null && e.low() <= truth[i] && truth[i] <= e.high() ? 100.0 / trials : 0;
      }
    }
    return covered;
  }

  private List<Bootstrap.Pages> benchmark(SplittableRandom random) {
    List<Bootstrap.Pages> both = List.of(new Bootstrap.Pages(pages), new Bootstrap.Pages(pages));
    for (int page = 0; page < pages; page++) {
      double violations = around(VIOLATED, random);
      double found = around(recall, random);
      double noise = around(falseAlarms, random);
      for (int row = random.nextInt(5, 21); row > 0; row--) {
        boolean violated = random.nextDouble() < violations;
        boolean alarm = random.nextDouble() < (violated ? found : noise);
        both.get(0).add(page, violated, alarm);
        both.get(1).add(page, violated, alarm && random.nextDouble() < KEPT);
      }
    }
    return both;
  }

  /** A page's own rate: uniform, as widely as keeps the mean. */
  private static double around(double mean, SplittableRandom random) {
    return mean + Math.min(mean, 1 - mean) * random.nextDouble(-1, 1);
  }
}
