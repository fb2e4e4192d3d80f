package org.curbcut.probes.colour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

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
}
