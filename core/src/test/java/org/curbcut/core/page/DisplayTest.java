package org.curbcut.core.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisplayTest {
  @ParameterizedTest
  @CsvSource({
    "390,, such as 390x844",
    "-390x844,, such as 390x844",
    "0x0,, out of range",
    "390x99999,, out of range",
    ", sepia, light or dark"
  })
  void aBadDisplayIsRefusedWithTheReason(String viewport, String scheme, String reason) {
    assertThatThrownBy(() -> Display.parse(viewport, scheme))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void onlyAnUnusualDisplayChangesASnapshot() {
    Snapshot page = new Snapshot("a", "text/html", List.of(), "b");
    assertThat(Json.compact(page.on(Display.parse("1280x720", null)))).doesNotContain("display");
    assertThat(page.on(Display.parse(null, "light"))).isNotEqualTo(page);
    assertThat(page.on(Display.parse("390x844", "dark")).in("site").display())
        .isEqualTo(new Display(390, 844, Display.Scheme.DARK));
  }
}
