package org.curbcut.core.criteria;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.curbcut.core.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
  @Test
  void wcag22HasFiftyFiveCriteriaAtAAndAa() {
    assertThat(Catalog.current()).hasSize(55).extracting(Criterion::id).doesNotContain("4.1.1");
    assertThat(Catalog.get("4.1.1").removedIn()).isEqualTo("2.2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.4.3",
        " SC 1.4.3",
        "WCAG 1.4.3",
        "wcag 2.1 sc 1.4.3",
        "1.4.3 Contrast (Minimum)"
      })
  void readsANumberAsPeopleWriteIt(String written) {
    assertThat(Catalog.get(written).id()).isEqualTo("1.4.3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"9.9.9", "1.4", "1.4.30", "1.4.2003", "1.4.3 1.4.4", "contrast", "7.*", ""})
  void refusesWhatIsNotOneKnownCriterion(String written) {
    assertThatThrownBy(() -> Catalog.select(List.of(written)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("'" + written + "'");
  }

  @Test
  void saysThatLevelAaaIsNotAudited() {
    assertThatThrownBy(() -> Catalog.get("1.4.6")).hasMessageContaining("AAA");
  }

  @Test
  void selectsByPatternInCatalogOrder() {
    assertThat(Catalog.select(List.of("2.1.*", "1.4.1", "2.1.1")))
        .extracting(Criterion::id)
        .containsExactly("1.4.1", "2.1.1", "2.1.2", "2.1.4");
  }
}
