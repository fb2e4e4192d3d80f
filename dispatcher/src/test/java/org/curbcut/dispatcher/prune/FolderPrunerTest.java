package org.curbcut.dispatcher.prune;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.ObjectStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderPrunerTest extends PrunerContract {
  @TempDir Path stores;

  @Override
  ObjectStore newStore() {
    return new FolderStore(stores.resolve(UUID.randomUUID().toString()));
  }

  @Override
  int stride() {
    return 1;
  }

  @Test
  void aKilledWritersDraftGoesAndALivingOnesStays() throws IOException {
    Settings settings = new Settings(Map.of("CURBCUT_HOME", home.toString()));
    Path group = Files.createDirectories(home.resolve("store/blobs/ab"));
    Files.setLastModifiedTime(
        Files.writeString(group.resolve("." + UUID.randomUUID()), "half a page"),
        FileTime.from(Instant.now().minusSeconds(120)));
    Path underway = Files.writeString(group.resolve("." + UUID.randomUUID()), "half a video");

    new Pruner(ObjectStore.open(settings), settings, Clock.systemUTC()).prune(null, false);

    assertThat(group.toFile().listFiles()).containsExactly(underway.toFile());
  }

  @Test
  void anEditorsBackupStopsNoDeletion() throws IOException {
    Settings settings = new Settings(Map.of("CURBCUT_HOME", home.toString()));
    ObjectStore store = ObjectStore.open(settings);
    for (String id : List.of("kept", "old")) {
      SampleRuns.finished(store, id, id);
      for (String name : List.of("manifest.json~", "manifest copy.json", "passes/1 copy.json")) {
        Files.writeString(home.resolve("store/runs/" + id + "/" + name), "{}");
      }
    }

    new Pruner(store, settings, Clock.systemUTC()).delete(new RunStore(store, "old"));

    assertThat(home.resolve("store/runs/old")).doesNotExist();
    SampleRuns.assertWhole(store, "kept");
  }

  @Test
  void onlyTheDefaultReportsOfThisStoresLostRunsGo() throws IOException {
    Settings settings = new Settings(Map.of("CURBCUT_HOME", home.toString()));
    ObjectStore store = ObjectStore.open(settings);
    DefaultReports reports = new DefaultReports(settings);
    RunStore kept = SampleRuns.finished(store, "20260101-000000-aaaaaa", "a");
    RunStore lost = SampleRuns.finished(store, "20260101-000000-bbbbbb", "a");
    RunStore elsewhere = SampleRuns.finished(newStore(), "20260101-000000-cccccc", "a");
    for (RunStore run : List.of(kept, lost, elsewhere)) {
      Files.write(reports.create(run).resolve("manifest.json"), Json.encode(run.manifest()));
    }
    Path named = Files.createDirectory(reports.folder("mine"));
    Files.write(named.resolve("manifest.json"), Json.encode(lost.manifest()));
    lost.purge();

    Pruned pruned = new Pruner(store, settings, Clock.systemUTC()).prune(null, false);

    assertThat(pruned.reports().objects()).isEqualTo(1);
    assertThat(home.resolve("reports").toFile().list())
        .containsExactlyInAnyOrder(kept.id(), elsewhere.id(), "mine");
  }
}
