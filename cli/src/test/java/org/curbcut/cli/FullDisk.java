package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.curbcut.testing.Await;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.Test;

/** The fault that needs a disk of its own, and so the right to mount one. See {@link Faults}. */
class FullDisk extends AsAUser {
  @Test
  void underMinioKafkaAndTheWorkersChangesNothing() throws Exception {
    Path disk = Files.createDirectories(user.folder.resolve("disk"));
    Prerequisites.require(
        run("mount", "-t", "tmpfs", "-o", "size=2g", "tmpfs", disk.toString()) == 0,
        "the right to mount a file system");
    try (FaultCluster cluster = new FaultCluster(user.folder.resolve("cluster"), disk)) {
      cluster.awaitWhole();
      HeldRun held = new HeldRun(cluster, user).underway();

      Path filler = disk.resolve("filler");
      run("dd", "if=/dev/zero", "of=" + filler, "bs=1M");
      assertThat(Files.getFileStore(disk).getUsableSpace()).isLessThan(1 << 20);
      held.goOn();
      FaultCluster.Part worker = cluster.workers.get(0);
      Await.until(
          "replies wait to be stored", () -> worker.metric("curbcut_outage_retries_total") > 12);
      assertThat(held.isOver()).isFalse();
      Files.delete(filler);

      // Kafka ends when it cannot write.
      Await.until(
          "the run is over",
          () -> {
            cluster.revive();
            return held.isOver();
          });
      held.endsAsIfUndisturbed();
    } finally {
      run("umount", "--lazy", disk.toString());
    }
  }

  private static int run(String... command) throws IOException, InterruptedException {
    return new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
  }
}
