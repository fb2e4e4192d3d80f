package org.curbcut.dispatcher.prune;

import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.curbcut.core.Settings;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.S3Store;
import org.curbcut.testing.MinioServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class S3PrunerTest extends PrunerContract {
  private static MinioServer minio;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    minio = new MinioServer(folder);
  }

  @AfterAll
  static void stop() {
    if (minio != null) {
      minio.close();
    }
  }

  @Override
  ObjectStore newStore() {
    return S3Store.connect(
        new Settings(minio.environment()).with("CURBCUT_S3_BUCKET", UUID.randomUUID().toString()));
  }

  @Override
  int stride() {
    return 19;
  }
}
