package org.curbcut.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one cluster, which is made whole again before each. */
abstract class OnARig extends AsAUser {
  static Rig rig;

  @BeforeAll
  static void startCluster(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws IOException {
    rig = new Rig(folder, folder.resolve("disk"));
  }

  @BeforeEach
  void mend() throws IOException {
    rig.awaitWhole();
  }

  @AfterAll
  static void stopCluster() {
    if (rig != null) {
      rig.close();
      rig = null;
    }
  }
}
