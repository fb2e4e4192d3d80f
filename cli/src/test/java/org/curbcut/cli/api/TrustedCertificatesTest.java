package org.curbcut.cli.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.TrustedCertificates;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustedCertificatesTest {
  @TempDir Path folder;

  private static Optional<TrustedCertificates> trust(Object file) {
    return TrustedCertificates.named(new Settings(Map.of("SOME_CA", file.toString())), "SOME_CA");
  }

  @Test
  void everyAuthorityOfAFileIsTrustedAndNoOther() throws Exception {
    Path bundle =
        Files.writeString(
            folder.resolve("bundle.pem"),
            Files.readString(Certificate.in(folder.resolve("a")).pem())
                + "# The next one\n"
                + Files.readString(Certificate.in(folder.resolve("b")).pem()));

    assertThat(trust(bundle).orElseThrow().manager().getAcceptedIssuers()).hasSize(2);
  }

  @Test
  void anEmptyVariableNamesNone() {
    assertThat(trust("")).isEmpty();
  }

  @Test
  void aFileWithNoCertificateIsRefusedByName() throws Exception {
    for (Path file :
        List.of(
            folder.resolve("missing.pem"),
            Files.writeString(folder.resolve("empty.pem"), ""),
            Files.writeString(folder.resolve("text.pem"), "no certificate"))) {
      assertThatThrownBy(() -> trust(file))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll("SOME_CA", file.toString());
    }
  }
}
