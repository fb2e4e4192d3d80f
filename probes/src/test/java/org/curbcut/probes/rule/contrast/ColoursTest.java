package org.curbcut.probes.rule.contrast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColoursTest {
  @Test
  void ratiosRunFromOneToTwentyOneInEitherOrder() {
    assertThat(Colours.ratio(0x000000, 0xffffff)).isCloseTo(21, within(1e-9));
    assertThat(Colours.ratio(0xffffff, 0x000000)).isCloseTo(21, within(1e-9));
    assertThat(Colours.ratio(0x3366cc, 0x3366cc)).isEqualTo(1);
    assertThat(Colours.ratio(0xff0000, 0xffffff)).isCloseTo(3.998, within(0.001));
  }

  @Test
  void aRatioIsNeverRoundedUp() {
    assertThat(Colours.shown(4.4999)).isEqualTo(4.49);
    assertThat(Colours.shown(4.5)).isEqualTo(4.5);
  }

  @ParameterizedTest
  @CsvSource({"24,400,3", "23.9,400,4.5", "18.6666,700,3", "18.6666,600,4.5", "18.5,700,4.5"})
  void largeTextNeedsLess(double size, int weight, double required) {
    assertThat(Colours.required(size, weight)).isEqualTo(required);
  }
}
