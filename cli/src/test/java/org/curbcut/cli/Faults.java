package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.curbcut.core.message.Topics;
import org.curbcut.testing.Await;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

/**
 * One fault a run. It takes minutes, so {@code benchmarks/faults} runs it and {@code check} not.
 */
class Faults extends OnARig {
  @Test
  void none() throws Exception {
    new Trial(rig, user).underway().endsAsIfUndisturbed();
  }

  @Test
  void aWorkerIsKilled() throws Exception {
    Trial trial = new Trial(rig, user).underway();
    List<Integer> lost = trial.heldOn(rig.workers.get(0));

    rig.workers.get(0).kill();

    assertThat(lost).hasSize(Rig.SLOTS);
    trial.endsAsIfUndisturbed(lost);
  }

  @Test
  void aWorkerIsStopped() throws Exception {
    Trial trial = new Trial(rig, user).underway();

    rig.workers.get(0).terminate(trial::goOn);

    trial.endsAsIfUndisturbed();
  }

  @Test
  void aWorkerIsStoppedAndItsGraceRunsOut() throws Exception {
    Trial trial = new Trial(rig, user).underway();
    List<Integer> lost = trial.heldOn(rig.workers.get(0));

    rig.workers.get(0).terminate(() -> {});

    trial.endsAsIfUndisturbed(lost);
  }

  @Test
  void theDispatcherIsKilled() throws Exception {
    killAndRevive(rig.dispatcher);
  }

  @Test
  void theScorerIsKilled() throws Exception {
    killAndRevive(rig.scorer);
  }

  private void killAndRevive(Rig.Part node) throws Exception {
    Trial trial = new Trial(rig, user).underway();

    node.kill();
    trial.goOn();
    Await.until(
        "rows are stored without it", () -> trial.run().revisions().size() > Trial.PAGES / 2);
    rig.revive();

    trial.endsAsIfUndisturbed();
  }

  @Test
  void theBrokerIsKilled() throws Exception {
    Trial trial = new Trial(rig, user).underway();

    rig.broker.kill();
    trial.goOn();
    awaitUnready(rig.workers.get(0));
    rig.revive();

    trial.endsAsIfUndisturbed();
  }

  @Test
  void minioIsKilled() throws Exception {
    Trial trial = new Trial(rig, user).underway();
    Rig.Part worker = rig.workers.get(0);
    double retries = worker.metric("curbcut_outage_retries_total");

    rig.minio.close();
    trial.goOn();
    awaitUnready(worker);
    Await.until(
        "a reply waits to be stored",
        () -> worker.metric("curbcut_outage_retries_total") > retries + 4);
    rig.minio.restart();

    trial.endsAsIfUndisturbed();
  }

  private static void awaitUnready(Rig.Part node) throws InterruptedException {
    Await.until("a node is not ready", () -> Loopback.get(node.port, "/q/health/ready").isEmpty());
    assertThat(Loopback.get(node.port, "/q/health/live")).isPresent();
  }

  @Test
  void chromiumIsKilledAsItLoadsAPage() throws Exception {
    Trial trial = new Trial(rig, user).underway();
    Rig.Part worker = rig.workers.get(0);
    double loads = worker.metric("curbcut_page_loads_total");
    double restarts = worker.metric("curbcut_browser_restarts_total");

    trial.goOn();
    Await.until("a page loads", () -> worker.metric("curbcut_page_loads_total") > loads);
    killChromium(worker);

    trial.endsAsIfUndisturbed();
    assertThat(worker.metric("curbcut_browser_restarts_total")).isGreaterThan(restarts);
  }

  /** Kills the main process of each browser, and sees its helpers end. */
  static void killChromium(Rig.Part worker) {
    List<ProcessHandle> all =
        worker.children().stream()
            .filter(each -> each.info().command().orElse("").contains("chrom"))
            .toList();
    assertThat(all).isNotEmpty();
    all.stream()
        .filter(each -> each.parent().filter(all::contains).isEmpty())
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
    Rig.awaitEnd(all);
  }

  @Test
  void aWorkerJoins() throws Exception {
    Trial trial = new Trial(rig, user).underway();

    Rig.Part third = rig.addWorker();
    rig.awaitWhole();

    trial.endsAsIfUndisturbed();
    assertThat(trial.calls()).anyMatch(call -> rig.senderOf(call) == third);
    rig.workers.remove(third);
    third.terminate(() -> {});
  }

  @Test
  void recordsAreUnreadable() throws Exception {
    Trial trial = new Trial(rig, user).underway();

    rig.send(Topics.CLUSTER.tasks(), "{}");
    rig.send(Topics.CLUSTER.verdicts(), "null");
    rig.send(Topics.CLUSTER.runs(), "[1, 2");

    trial.endsAsIfUndisturbed();
    Await.until(
        "each is a dead letter",
        () -> rig.deadLetters().containsAll(List.of("{}", "null", "[1, 2")));
  }

  @Test
  void aTaskKillsItsWorkerEveryTime() throws Exception {
    int deadly = 5;
    Trial trial =
        new Trial(
            rig,
            user,
            request -> {
              if (User.pageOf(request) == deadly) {
                rig.senderOf(request).kill();
              }
            });

    trial.goOn();
    Await.until(
        "the run is over",
        () -> {
          rig.revive();
          return trial.isOver();
        });

    List<Map<String, String>> errors =
        trial.results(3).stream().filter(row -> row.get("result").equals("error")).toList();
    assertThat(errors)
        .singleElement()
        .satisfies(
            row ->
                assertThat(row)
                    .containsEntry("page", "hidden-name-" + deadly + ".html")
                    .containsEntry("failure", "worker"));
    assertThat(trial.calls()).filteredOn(call -> User.pageOf(call) == deadly).hasSize(3);
    String run = trial.id();
    Await.until(
        "it is a dead letter",
        () -> rig.deadLetters().stream().anyMatch(letter -> letter.contains(run)));
  }

  @Test
  void aBudgetHoldsOverThreeWorkersThoughOneIsKilled() throws Exception {
    user.environment.putAll(rig.environment());
    user.writeSite(12);
    rig.addWorker();
    rig.awaitWhole();
    AtomicInteger calls = new AtomicInteger();
    CompletableFuture<Void> killed = new CompletableFuture<>();
    rig.script =
        request -> {
          if (calls.incrementAndGet() > 20) {
            killed.join();
          }
          return ScriptedModel.verdict("false");
        };

    // 240 rows at $0.002 each.
    User.Running bench =
        user.start(
            "bench site/labels.csv --cluster --repeats 20 --budget 0.16 --max-output-tokens 60"
                + " --json"
                + User.model(rig.model));
    Await.until("every worker has a call in flight", () -> calls.get() >= 23);
    rig.workers.remove(0).kill();
    killed.complete(null);

    JsonNode stopped = bench.endsWith(3).json();
    assertThat(calls.get()).isBetween(64, 80);
    assertThat(stopped.path("errors").asInt()).isZero();

    user.start("resume --cluster --budget 0.6 --out out", stopped.path("id").asText()).endsWith(0);
    assertThat(user.results("out")).hasSize(240);
    assertThat(calls.get()).isBetween(240, 246);
    assertThat(user.folder.resolve("home/store")).doesNotExist();
  }
}
