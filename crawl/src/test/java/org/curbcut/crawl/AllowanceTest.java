package org.curbcut.crawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.curbcut.core.InputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllowanceTest {
  @ParameterizedTest
  @CsvSource({
    "post /api/contact, POST, /api/contact?from=footer, true",
    "POST /api/contact, PUT, /api/contact, false",
    "POST /api/contact, POST, /api/contacts, false",
    "POST /api/contact, POST, /pay?next=/api/contact, false",
    "GET /assets/*.js, GET, /assets/parts/dialog.js, true",
    "GET /assets/*.js, GET, /assets/dialog-js, false",
    "GET /*, GET, /logout, false",
    "POST /items/*, POST, /items/4/delete, false",
    "POST /items/4/delete, POST, /items/4/delete, true"
  })
  void coversItsMethodAndPathAlone(String written, String method, String path, boolean covered) {
    assertThat(Allowance.parse(written).covers(method, "https://shop.example" + path))
        .isEqualTo(covered);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "POST",
        "/api",
        "* /api",
        "POST api",
        "GET /a?b=1",
        "POST https://shop.example/api"
      })
  void anythingElseIsRefused(String written) {
    assertThatThrownBy(() -> Allowance.parse(written))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("not '" + written + "'");
  }
}
