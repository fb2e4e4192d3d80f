package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLDecoder;
import java.net.URLEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sid | ab3/Kx9Zq+Lm2/Pw7Rt5Yu== | ab3\\/Kx9Zq+Lm2\\/Pw7Rt5Yu== | false
          apikey | qwertyuiopasdfghjklzxc | qwertyuiopasdfghjklzxc | false
          user | {"access_token": "Ab/cd/ef/gh/ij/kl/mn"} | Ab/cd/ef/gh/ij/kl/mn | false
          device | 550e8400-e29b-41d4-a716-446655440000 | 550e8400-e29b-41d4-a716-446655440000 | false
          token | eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJlLW9mLWl0 | c2lnbmF0dXJlLW9mLWl0 | false
          token | eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJlLW9mLWl0 | eyJzdWIiOiIxIn0 | true
          recent | ["trail-runner-2024-edition"] | /products/trail-runner-2024-edition | true
          sid | ab3%2FKx9ZqLm2Pw7Rt5Yu%3D%3D | ab3/Kx9ZqLm2Pw7Rt5Yu== | false
          last | %2Fproducts%2Fshirt-2024 | /products/shirt-2024 | true
          seen | 2026-12-29T10%3A00%3A00 | 2026-12-29T10:00:00 | true
          token | 100%sure-0f-th1s-0ne | 100%sure-0f-th1s-0ne | false
          sortKey | lastModifiedAt | row.lastModifiedAt | true
          """)
  void credentialsAreReplacedAndOrdinaryValuesKept(
      String name, String value, String text, boolean kept) {
    Secrets secrets = new Secrets();
    secrets.addNamed(name, value);
    assertThat(secrets.scrub(text).equals(text)).isEqualTo(kept);
  }

  @Test
  void whatAScriptMakesOfAnEncodedStandInIsRestored() {
    String plain = "ab3/Kx9Zq+Lm2Pw7Rt5Yu==";
    String cookie = URLEncoder.encode(plain, UTF_8);
    Secrets secrets = new Secrets();
    secrets.addNamed("XSRF-TOKEN", cookie);
    String standIn = secrets.scrub(cookie);
    String decoded = URLDecoder.decode(standIn, UTF_8);

    assertThat(standIn).doesNotContain("Kx9Zq");
    assertThat(secrets.restore(standIn, false)).isEqualTo(cookie);
    assertThat(secrets.restore(decoded, false)).isEqualTo(plain);
    assertThat(secrets.restore("t=" + decoded, true)).isEqualTo("t=" + cookie);
    assertThat(secrets.restore(URLEncoder.encode(standIn, UTF_8), true))
        .isEqualTo(URLEncoder.encode(cookie, UTF_8));
  }
}
