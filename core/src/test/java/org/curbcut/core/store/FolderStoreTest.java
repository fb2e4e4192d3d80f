package org.curbcut.core.store;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest extends ObjectStoreContract {
  @TempDir Path root;

  @Override
  ObjectStore store() {
    return new FolderStore(root);
  }
}
