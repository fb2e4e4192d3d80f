package org.curbcut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each test a user with an empty folder, and ends the commands that the test left running.
 */
public abstract class AsAUser {
  public User user;

  @BeforeAll
  static void build() throws Exception {
    Process launcher =
        new ProcessBuilder(Prerequisites.checkout().resolve("curbcut").toString(), "--version")
            .redirectErrorStream(true)
            .start();
    String output = new String(launcher.getInputStream().readAllBytes(), UTF_8);
    assertThat(launcher.waitFor()).as(output).isZero();
  }

  @BeforeEach
  void arrive(@TempDir Path folder) {
    user = new User(folder);
  }

  @AfterEach
  void leave() {
    user.close();
  }
}
