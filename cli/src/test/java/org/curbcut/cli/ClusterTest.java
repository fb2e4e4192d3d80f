package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.curbcut.cli.node.EmbeddedBroker;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Topics;
import org.curbcut.core.row.Row;
import org.curbcut.core.store.RunStore;
import org.curbcut.testing.Await;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.MinioServer;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Commands and roles as separate processes, on a Kafka broker and a MinIO server outside them. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest extends AsAUser {
  private static final int PAGES = 24;

  private static MinioServer minio;
  private static EmbeddedBroker kafka;

  private record Served(User.Running running, int port) {
    double metric(String name) throws InterruptedException {
      List<String> lines =
          Loopback.get(port, "/q/metrics")
              .orElseThrow()
              .lines()
              .filter(l -> l.matches(name + "[ {].*"))
              .toList();
      assertThat(lines).as(name).isNotEmpty();
      return lines.stream()
          .mapToDouble(l -> Double.parseDouble(l.substring(l.lastIndexOf(' '))))
          .sum();
    }
  }

  @BeforeAll
  static void startServers(@TempDir Path folder) throws IOException {
    minio = new MinioServer(folder.resolve("minio"));
    kafka = EmbeddedBroker.start(new Settings(Map.of("CURBCUT_HOME", folder.toString())));
  }

  @AfterAll
  static void stopServers() {
    if (minio != null) {
      minio.close();
      kafka.close();
    }
  }

  @BeforeEach
  void setTwoAddresses() {
    user.environment.putAll(minio.environment());
    user.environment.put("CURBCUT_KAFKA", kafka.address());
  }

  private Served serve(String role) throws IOException {
    int port = Loopback.freePort();
    return new Served(user.start("serve " + role + " --concurrency 2 --port " + port), port);
  }

  private static Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", kafka.address()));
  }

  /** First, since it counts what goes through the cluster's topics. */
  @Test
  @Order(1)
  void threeRolesAndTwoWorkersFinishARunThoughOneWorkerIsStopped() throws Exception {
    user.writeSite(PAGES);
    Served dispatcher = serve("dispatcher");
    Served scorer = serve("scorer");
    Served staying = serve("worker");
    Served leaving = serve("worker");
    for (Served node : List.of(dispatcher, scorer, staying, leaving)) {
      Await.until("a node is healthy", () -> Loopback.get(node.port(), "/q/health").isPresent());
    }
    assertThat(dispatcher.metric("curbcut_tasks_released_total")).isZero();
    assertThat(scorer.metric("curbcut_verdicts_scored_total")).isZero();
    assertThat(staying.metric("curbcut_tasks_seconds_count")).isZero();
    awaitWorkersWithPartitions(2);
    sendAnUnreadableTask();

    CompletableFuture<Void> gate = new CompletableFuture<>();
    try (ScriptedModel model =
        new ScriptedModel(
            request -> {
              gate.join();
              return User.pageOf(request) % 2 == 0
                  ? ScriptedModel.blame("img", 1)
                  : ScriptedModel.verdict("false");
            })) {
      User.Running bench =
          user.start("bench site/labels.csv --cluster --out out" + User.model(model));
      Await.until("both workers wait for the model", () -> model.requests().size() == 4);
      leaving.running().process().toHandle().destroy();
      Await.until("the worker drains", () -> leaving.running().err().contains("Stopping"));
      gate.complete(null);
      bench.endsWith(0);
      assertThat(model.requests().stream().map(User::pageOf))
          .hasSize(PAGES)
          .doesNotHaveDuplicates();
      assertThat(user.score("out").path("cost_usd").decimalValue()).isEqualByComparingTo("0.048");
      String id = bench.err().lines().findFirst().orElseThrow().replace("Run ", "");
      assertThat(new RunStore(user.store(), id).rows().map(Row::node).distinct()).hasSize(2);
    }
    assertThat(leaving.running().endsWith(0).err()).doesNotContain("\tat ");
    assertThat(user.results("out")).hasSize(PAGES);
    assertThat(user.score("out").path("f1").asDouble()).isEqualTo(1.0);
    assertThat(dispatcher.metric("curbcut_tasks_released_total")).isEqualTo(PAGES);
    assertThat(scorer.metric("curbcut_verdicts_scored_total")).isGreaterThanOrEqualTo(PAGES);
    assertThat(deadLetters()).containsOnly("not a task");
    assertThat(user.folder.resolve("home/store")).doesNotExist();
  }

  @Test
  void aBudgetHoldsOverThreeWorkersThoughOneIsKilled() throws Exception {
    user.writeSite(12);
    serve("dispatcher scorer");
    List<Served> workers = List.of(serve("worker"), serve("worker"), serve("worker"));
    awaitWorkersWithPartitions(3);
    AtomicInteger calls = new AtomicInteger();
    CompletableFuture<Void> killed = new CompletableFuture<>();
    try (ScriptedModel model =
        new ScriptedModel(
            request -> {
              if (calls.incrementAndGet() > 20) {
                killed.join();
              }
              return ScriptedModel.verdict("false");
            })) {
      // 240 rows at $0.002 each.
      User.Running bench =
          user.start(
              "bench site/labels.csv --cluster --repeats 20 --budget 0.16 --max-output-tokens 60"
                  + " --json"
                  + User.model(model));
      Await.until("every worker has a call in flight", () -> calls.get() >= 23);
      workers.get(0).running().process().destroyForcibly().onExit().join();
      killed.complete(null);
      JsonNode stopped = bench.endsWith(3).json();
      assertThat(calls.get()).isBetween(64, 80);
      assertThat(stopped.path("errors").asInt()).isZero();

      user.start("resume --cluster --budget 0.6 --out out", stopped.path("id").asText())
          .endsWith(0);
      assertThat(user.results("out")).hasSize(240);
      assertThat(calls.get()).isBetween(240, 246);
    }
  }

  @Test
  void aCommandRunsItsOwnRolesOnTheOutsideServersAndLeavesNoTopic() throws Exception {
    user.writeSite(2);
    String id =
        user.start("audit site --method axe --criteria 1.1.1 --json")
            .endsWith(0)
            .json()
            .path("id")
            .asText();
    assertThat(new RunStore(user.store(), id).rows()).hasSize(2);
    assertThat(user.folder.resolve("home/store")).doesNotExist();
    try (Admin admin = admin()) {
      assertThat(admin.listGroups().all().get()).anyMatch(group -> group.groupId().contains(id));
      Await.until(
          "its topics have gone",
          () -> admin.listTopics().names().get().stream().noneMatch(topic -> topic.contains(id)));
    }
  }

  private static void awaitWorkersWithPartitions(int workers) {
    String group = Topics.CLUSTER.group("worker");
    try (Admin admin = admin()) {
      Await.until(
          "every worker has partitions",
          () ->
              admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                      .filter(m -> !m.assignment().topicPartitions().isEmpty())
                      .count()
                  == workers);
    }
  }

  private static void sendAnUnreadableTask() throws Exception {
    try (var producer =
        new KafkaProducer<>(
            Map.<String, Object>of("bootstrap.servers", kafka.address()),
            new StringSerializer(),
            new StringSerializer())) {
      producer.send(new ProducerRecord<>(Topics.CLUSTER.tasks(), "not a task")).get();
    }
  }

  private static List<String> deadLetters() {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            kafka.address(),
            "group.id",
            "test",
            "auto.offset.reset",
            "earliest");
    List<String> letters = new ArrayList<>();
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(Topics.CLUSTER.deadLetters()));
      Await.until(
          "a dead letter arrives",
          () -> {
            consumer.poll(Duration.ofMillis(200)).forEach(record -> letters.add(record.value()));
            return !letters.isEmpty();
          });
    }
    return letters;
  }
}
