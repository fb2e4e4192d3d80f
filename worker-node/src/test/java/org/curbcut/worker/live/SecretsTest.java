package org.curbcut.worker.live;

import static org.assertj.core.api.Assertions.assertThat;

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
          sortKey | lastModifiedAt | row.lastModifiedAt | true
          """)
  void credentialsAreReplacedAndOrdinaryValuesKept(
      String name, String value, String text, boolean kept) {
    Secrets secrets = new Secrets();
    secrets.addNamed(name, value);
    assertThat(secrets.scrub(text).equals(text)).isEqualTo(kept);
  }
}
