package org.curbcut.core.cost;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpendTest {
  @Test
  void sharesAddUpToTheWhole() {
    Random random = new Random(4);
    for (int i = 0; i < 300; i++) {
      Spend whole =
          new Spend(
              random.nextInt(9),
              new Usage(
                  random.nextInt(9999),
                  random.nextInt(99),
                  random.nextInt(9),
                  random.nextInt(999),
                  random.nextInt(99)),
              i % 10 == 0
                  ? null
                  : BigDecimal.valueOf(random.nextInt(1_000_000), random.nextInt(15)),
              random.nextInt(2));
      int parts = 1 + random.nextInt(56);
      assertThat(
              IntStream.range(0, parts)
                  .mapToObj(part -> whole.share(part, parts))
                  .reduce(Spend.NONE, Spend::plus))
          .isEqualTo(whole);
    }
  }

  @Test
  void aLongCallIsBilledWhollyAtTheDearerRates() {
    Price price = PriceTable.shipped().find("openai", "gpt-5.5").orElseThrow();
    assertThat(price.of(new Usage(200_000, 72_000, 0, 1000, 0))).isEqualByComparingTo("1.066");
    assertThat(price.of(new Usage(200_000, 73_000, 0, 1000, 0))).isEqualByComparingTo("2.118");
    assertThat(PriceTable.shipped().find("compatible", "gpt-5.5")).isEmpty();
  }

  @Test
  void noCallCostsMoreThanItsWorstCase() {
    Random random = new Random(5);
    for (String model :
        List.of("openai:gpt-5.6", "anthropic:claude-sonnet-5", "gemini:gemini-3.1-pro-preview")) {
      Price price =
          PriceTable.shipped().find(model.split(":", 2)[0], model.split(":", 2)[1]).orElseThrow();
      for (int i = 0; i < 300; i++) {
        int input = random.nextInt(400_000);
        Usage usage =
            Usage.ofTotals(
                random.nextInt(input + 1),
                random.nextInt(9999),
                random.nextInt(400_000),
                random.nextInt(501),
                random.nextInt(600));
        assertThat(price.of(usage)).isLessThanOrEqualTo(price.worst(input, 500));
      }
    }
  }
}
