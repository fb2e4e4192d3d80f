package org.curbcut.probes.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.curbcut.browser.InspectionException;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.row.Failure;
import org.curbcut.core.run.Engines;
import org.curbcut.core.store.FolderStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceTest {
  private static final Probe PROBE = new AxeProbe();
  private static final Engines ENGINES = new Engines("1", "2", "3");

  @TempDir Path folder;
  private final AtomicInteger runs = new AtomicInteger();

  private Observation gather() {
    return Observation.of("Run " + runs.incrementAndGet(), List.of());
  }

  @Test
  void isGatheredOnceForManyTasksAndNodes() throws Exception {
    Evidence node = new Evidence(new FolderStore(folder));
    Callable<Observation> task = () -> node.get("page", "run", PROBE, ENGINES, this::gather);
    ExecutorService threads = Executors.newFixedThreadPool(8);
    for (Future<Observation> seen : threads.invokeAll(Collections.nCopies(32, task))) {
      assertThat(seen.get().summary()).isEqualTo("Run 1");
    }
    threads.shutdown();

    Evidence otherNode = new Evidence(new FolderStore(folder));
    assertThat(otherNode.get("page", "later run", PROBE, ENGINES, this::gather).summary())
        .isEqualTo("Run 1");
    assertThat(runs).hasValue(1);
  }

  @Test
  void isGatheredAgainForAnotherPageOrBrowserAndAfterAFailure() {
    Evidence node = new Evidence(new FolderStore(folder));
    Supplier<Observation> failing =
        () -> {
          throw new InspectionException(Failure.BROWSER, "Lost.", null);
        };
    assertThatThrownBy(() -> node.get("page", "run", PROBE, ENGINES, failing)).hasMessage("Lost.");

    node.get("page", "run", PROBE, ENGINES, this::gather);
    node.get("other", "run", PROBE, ENGINES, this::gather);
    node.get("page", "run", PROBE, new Engines("1", "newer", "3"), this::gather);
    assertThat(runs).hasValue(3);
  }

  @Test
  void outputWithAGapIsGatheredAgainInALaterRun() {
    Evidence node = new Evidence(new FolderStore(folder));
    for (String scope : List.of("run", "run", "later run")) {
      node.get("page", scope, PROBE, ENGINES, () -> gather().withGap("It moved."));
    }
    assertThat(runs).hasValue(2);
  }
}
