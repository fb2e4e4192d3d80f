package org.curbcut.core.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.testing.MinioServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3StoreTest extends ObjectStoreContract {
  private static MinioServer minio;
  private static ObjectStore store;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    minio = new MinioServer(folder);
    store = ObjectStore.open(new Settings(minio.environment()));
  }

  @AfterAll
  static void stop() {
    if (minio != null) {
      minio.close();
    }
  }

  @Override
  ObjectStore store() {
    return store;
  }

  @Test
  void aWrongKeyIsRefusedWithoutBeingRepeated() {
    Settings wrong =
        new Settings(minio.environment()).with("CURBCUT_S3_SECRET_KEY", "not-the-secret");
    assertThatThrownBy(() -> ObjectStore.open(wrong))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("CURBCUT_S3")
        .hasMessageNotContaining("not-the-secret");
  }
}
