package org.curbcut.core.criteria;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardTest {
  @ParameterizedTest
  @CsvSource({"2.0-A,25", "wcag2aa,38", "WCAG 2.1 level A,30", "2.1,50", "wcag22a,31", "2.2:aa,55"})
  void eachVersionAndLevelHasItsCriteria(String written, int count) {
    assertThat(Standard.parse(written).criteria()).hasSize(count);
  }

  @Test
  void patternsStayWithinTheStandardAndNumbersOutsideItAreRefused() {
    Standard old = Standard.parse("2.0");
    assertThat(old.select(List.of("4.*")))
        .extracting(Criterion::id)
        .containsExactly("4.1.1", "4.1.2");
    assertThatThrownBy(() -> old.select(List.of("4.1.3")))
        .hasMessageContaining("not part of WCAG 2.0 level AA");
  }

  @ParameterizedTest
  @CsvSource({
    "3.0,Unknown standard",
    "2.3,Unknown standard",
    "AA,Unknown standard",
    "2.2-AAA,level AAA"
  })
  void othersAreRefused(String written, String words) {
    assertThatThrownBy(() -> Standard.parse(written)).hasMessageContaining(words);
  }
}
