package org.curbcut.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.curbcut.core.Json;
import org.curbcut.core.Waits;
import org.curbcut.testing.ScriptedModel;

/** How near a cluster comes to the rate that its slots and a slow model allow. */
final class SlotThroughput {
  private static final Duration CALL = Duration.ofSeconds(2);
  private static final int POLLS_A_SAMPLE = 8;

  /** Every criterion is offered one of these, and each needs a tab. */
  private static final List<String> TOOLS = List.of("query_elements", "get_dom", "screenshot");

  private final Path labels;
  private final Path work;
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicInteger mostInFlight = new AtomicInteger();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile int toolCalls;

  SlotThroughput(Path labels, Path work) {
    this.labels = labels;
    this.work = work;
  }

  void oneNode() throws Exception {
    try (ScriptedModel model = new ScriptedModel(this::answer);
        LocalCluster cluster = cluster(model, 1, 32)) {
      trial("1 node of 32, empty store", cluster, 32, 8, 0);
      trial("1 node of 32", cluster, 32, 4, 0);
      trial("1 node of 32, 2 browser tools a task", cluster, 32, 1, 2);
    }
  }

  /** Each cluster does a first run, in which its JVMs compile, and then a second. */
  void fourNodes() throws Exception {
    try (ScriptedModel model = new ScriptedModel(this::answer)) {
      double one;
      try (LocalCluster cluster = cluster(model, 1, 8)) {
        trial("1 node of 8, empty store", cluster, 8, 1, 0);
        one = trial("1 node of 8", cluster, 8, 1, 0);
      }
      try (LocalCluster cluster = cluster(model, 4, 8)) {
        for (String name : List.of("4 nodes of 8, just started", "4 nodes of 8")) {
          System.out.printf("%.2f times one node%n", trial(name, cluster, 32, 4, 0) / one);
        }
      }
    }
  }

  private LocalCluster cluster(ScriptedModel model, int nodes, int slots) throws Exception {
    Path models = work.resolve("models.yaml");
    Map<String, String> entry = Map.of("model", "compatible:slow", "base_url", model.baseUrl());
    Files.writeString(models, Json.compact(Map.of("models", List.of(entry))));
    return new LocalCluster(work.resolve("cluster"), nodes, slots, models);
  }

  private double trial(String name, LocalCluster cluster, int slots, int repeats, int tools)
      throws Exception {
    toolCalls = tools;
    calls.set(0);
    mostInFlight.set(0);
    double loads = cluster.metric("curbcut_page_loads_total");
    DoubleSummaryStatistics memory = new DoubleSummaryStatistics();
    List<Integer> busy = new ArrayList<>();
    AtomicInteger polls = new AtomicInteger();
    LocalCluster.Finished run =
        cluster.finish(
            "bench " + labels + " --method worker --model compatible:slow --repeats " + repeats,
            done -> {
              if (polls.getAndIncrement() % POLLS_A_SAMPLE == 0) {
                memory.accept(cluster.megabytes("worker-1"));
                busy.add(inFlight.get());
              }
            });
    double ideal = (double) run.rows() * (tools + 1) * CALL.toSeconds() / slots;
    System.out.printf(
        "%s: %d rows, %d errors and %d calls in %.1f s: %.2f tasks a second, %.0f%% of the ideal."
            + " At most %d calls at once. The first node: %.0f loads, at most %.0f MB%n",
        name,
        run.rows(),
        run.errors(),
        calls.get(),
        run.seconds(),
        run.rate(),
        100 * ideal / run.seconds(),
        mostInFlight.get(),
        cluster.metric("curbcut_page_loads_total") - loads,
        memory.getMax());
    System.out.println("  Calls in flight, every 4 s: " + busy);
    return run.rate();
  }

  private ScriptedModel.Answer answer(ScriptedModel.Request request) {
    calls.incrementAndGet();
    mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
    Waits.sleep(CALL);
    inFlight.decrementAndGet();
    if (request.turn() > toolCalls) {
      return ScriptedModel.verdict("undetermined");
    }
    List<String> offered =
        request.body().path("tools").valueStream().map(SlotThroughput::toolName).toList();
    String selector = request.turn() == 1 ? "a" : "img";
    return ScriptedModel.call(
        TOOLS.stream().filter(offered::contains).findFirst().orElseThrow(),
        Json.compact(Map.of("selector", selector)));
  }

  private static String toolName(JsonNode tool) {
    return tool.at("/function/name").asText();
  }
}
