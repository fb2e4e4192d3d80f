package org.curbcut.dispatcher.prune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.curbcut.core.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgeTest {
  @Test
  void everyCountOfEveryUnitIsRead() {
    Random random = new Random(16);
    Map.of("s", 1L, "m", 60L, "h", 3600L, "d", 86_400L, "w", 604_800L)
        .forEach(
            (unit, seconds) ->
                IntStream.concat(IntStream.of(0, 999_999_999), random.ints(100, 0, 1_000_000_000))
                    .forEach(
                        count ->
                            assertThat(Age.parse("", count + unit)).hasSeconds(count * seconds)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "30", "d", "-1d", "1.5h", "1M", "1y", "1d2h", " 1d", "1234567890d"})
  void anythingElseIsRefusedWithAnExample(String written) {
    assertThatThrownBy(() -> Age.parse("--older-than", written))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("--older-than", "30d", "'" + written + "'");
  }
}
