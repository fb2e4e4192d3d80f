package org.curbcut.core.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.curbcut.core.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PriceTableTest {
  @TempDir Path folder;

  private PriceTable table(String json) throws IOException {
    return PriceTable.read(Files.writeString(folder.resolve("prices.json"), json));
  }

  @Test
  void eachBucketIsBilledAtItsOwnPriceOrItsParents() throws IOException {
    Price price =
        table(
                """
                {"m": {"input_cost_per_token": 5e-6, "cache_read_input_token_cost": 5e-7, "output_cost_per_token": 3e-5}}
                """)
            .find("compatible", "m")
            .orElseThrow();
    // 1,000 × $5 + 2,000 × $0.50 + 100 × $5 + (10 + 20) × $30, all per million.
    assertThat(price.of(new Usage(1000, 2000, 100, 10, 20))).isEqualByComparingTo("0.0074");
  }

  @Test
  void aMissingPriceIsUnknownAndMakesTheSumUnknown() throws IOException {
    assertThat(table("{\"other\": \"anything\"}").find("compatible", "m")).isEmpty();
    assertThat(new Spend(1, Usage.NONE, BigDecimal.ONE).plus(new Spend(1, Usage.NONE, null)).usd())
        .isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", ", \"output_cost_per_token\": -1", ", \"output_cost_per_token\": \"free\""})
  void aHalfPriceIsRefused(String output) {
    assertThatThrownBy(
            () ->
                table("{\"m\": {\"input_cost_per_token\": 0" + output + "}}")
                    .find("compatible", "m"))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("prices.json", "output_cost_per_token", "'m'");
  }
}
