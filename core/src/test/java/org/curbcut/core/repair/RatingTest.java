package org.curbcut.core.repair;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.curbcut.core.row.Result;
import org.junit.jupiter.api.Test;

class RatingTest {
  @Test
  void onlyDecidedRowsThatApplyCount() {
    assertThat(
            Rating.of(
                List.of(
                    new Measure(Result.FALSE, true, 0),
                    new Measure(Result.FALSE, true, 0),
                    new Measure(Result.FALSE, false, 0),
                    new Measure(Result.TRUE, true, 9),
                    new Measure(Result.UNDETERMINED, true, 0),
                    new Measure(Result.ERROR, true, 0))))
        .isEqualTo(new Rating(66, 2, 1, 2));
    assertThat(Rating.of(List.of(new Measure(Result.UNDETERMINED, true, 0))).score()).isNull();
  }

  @Test
  void aViolationNeverRaisesTheScoreAndAlwaysKeepsItUnder100() {
    Random random = new Random(2);
    for (int round = 0; round < 500; round++) {
      List<Measure> rows = new ArrayList<>(List.of(new Measure(Result.FALSE, true, 0)));
      random
          .ints(random.nextInt(300), 0, 4)
          .forEach(
              i -> rows.add(new Measure(List.of(Result.values()).get(i), random.nextBoolean(), 1)));
      int score = Rating.of(rows).score();
      rows.add(new Measure(Result.TRUE, true, 1));
      assertThat(Rating.of(rows).score()).isBetween(0, Math.min(score, 99));
    }
  }
}
