package org.curbcut.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.curbcut.core.Json;
import org.curbcut.core.Waits;
import org.curbcut.testing.Await;
import org.curbcut.testing.ScriptedModel;
import org.curbcut.testing.ScriptedModel.Answer;

/**
 * Measures sweeps against a scripted server, which bills by its own count. It says nothing about
 * accuracy.
 */
public final class Sweeps {
  /** Dollars for a million tokens of input and of output, at GPT-5.5's rates and below. */
  private static final Map<String, List<Double>> RATES =
      Map.of("a", List.of(5.0, 30.0), "b", List.of(2.0, 10.0), "c", List.of(1.0, 5.0));

  private static final int OUTPUT_TOKENS = 400;

  private final String bench;
  private final DoubleAdder billed = new DoubleAdder();
  private final AtomicInteger faults = new AtomicInteger();
  private final Random random = new Random(1);

  private Sweeps(String labels) throws IOException {
    Path prices = Files.createTempFile("prices", ".json");
    prices.toFile().deleteOnExit();
    Map<String, Object> table = new HashMap<>();
    RATES.forEach(
        (name, rate) ->
            table.put(
                name,
                Map.of(
                    "input_cost_per_token",
                    rate.get(0) / 1e6,
                    "output_cost_per_token",
                    rate.get(1) / 1e6)));
    bench =
        "bench "
            + labels
            + " --cluster --json --prices "
            + Files.writeString(prices, Json.compact(table));
  }

  /** The arguments are a label file, and any of sharing, budget and faults. */
  public static void main(String[] args) throws Exception {
    for (String part : List.of(args).subList(1, args.length)) {
      Sweeps sweeps = new Sweeps(args[0]);
      switch (part) {
        case "sharing" -> sweeps.sharing();
        case "budget" -> sweeps.budget();
        case "faults" -> sweeps.faults();
        default -> throw new IllegalArgumentException("Unknown part " + part);
      }
    }
  }

  private void sharing() throws Exception {
    for (boolean sweep : List.of(false, true)) {
      try (ScriptedModel model = new ScriptedModel(this::answer);
          Cluster cluster = new Cluster(1)) {
        JsonNode run =
            cluster.finish(
                "run",
                cluster.start(
                    "run",
                    bench
                        + (sweep
                            ? sixConditions(model)
                            : " --model compatible:a --base-url " + model.baseUrl())));
        System.out.printf(
            "%s rows, %s errors: %.0f probe runs, at most %.0f of one probe; %.1f s of browser"
                + " processor time%n",
            run.get("done"),
            run.get("errors"),
            cluster.probeRuns().getSum(),
            cluster.probeRuns().getMax(),
            cluster.browserSeconds());
        if (!sweep) {
          firstRequests(model.requests(), run.get("rows").asInt());
        }
      }
    }
  }

  private static void firstRequests(List<ScriptedModel.Request> requests, int rows) {
    List<Tokens> counts = requests.stream().map(request -> Tokens.of(request.body())).toList();
    Function<ToLongFunction<Tokens>, Double> mean =
        part -> counts.stream().mapToLong(part).average().orElseThrow();
    System.out.printf(
        "%d of %d rows reach the model. First request: mean %.0f tokens (tools %.0f, instructions"
            + " %.0f, evidence %.0f, images %.0f), most %d%n",
        counts.size(),
        rows,
        mean.apply(Tokens::total),
        mean.apply(Tokens::tools),
        mean.apply(Tokens::system),
        mean.apply(Tokens::text),
        mean.apply(Tokens::images),
        counts.stream().mapToLong(Tokens::total).max().orElseThrow());
    System.out.printf(
        "Cacheable: %.0f%%. Requests with an image: %d. With candidates left for read_more: %d%n",
        100 * mean.apply(Tokens::prefix) / mean.apply(Tokens::total),
        counts.stream().filter(count -> count.pictures() > 0).count(),
        requests.stream()
            .filter(request -> request.message(1).contains("violations or candidates follow"))
            .count());
  }

  private void budget() throws Exception {
    try (ScriptedModel model = new ScriptedModel(this::slowAnswer);
        Cluster cluster = new Cluster(3)) {
      String sweep = bench + " --method worker" + sixConditions(model);
      cluster.finish("whole", cluster.start("whole", sweep));
      double whole = billed.sumThenReset();
      double cap = Math.round(whole / 3 * 100) / 100.0;
      Process capped = cluster.start("capped", sweep + " --budget " + cap);
      Await.until("a third of the cap is spent", () -> billed.sum() > cap / 3);
      cluster.workers.get(0).destroyForcibly();
      JsonNode stopped = cluster.finish("capped", capped);
      System.out.printf(
          "The whole run is billed $%.2f. Under a cap of $%.2f: $%.2f, or %.1f%%, with %s rows, %s"
              + " errors and %s calls unsettled%n",
          whole,
          cap,
          billed.sum(),
          100 * billed.sum() / cap,
          stopped.get("done"),
          stopped.get("errors"),
          stopped.get("unsettled_calls"));
      System.out.println("Rows not run, by condition: " + stopped.findValuesAsText("missing"));
      JsonNode resumed =
          cluster.finish(
              "resumed",
              cluster.start(
                  "resumed",
                  "resume "
                      + stopped.get("id").asText()
                      + " --cluster --json --budget "
                      + Math.ceil(whole * 1.5)));
      System.out.printf(
          "Resumed: %s of %s rows, %s errors, billed $%.2f, reported $%s%n",
          resumed.get("done"),
          resumed.get("rows"),
          resumed.get("errors"),
          billed.sum(),
          resumed.get("cost_usd"));
    }
  }

  private void faults() throws Exception {
    try (ScriptedModel model = new ScriptedModel(this::flakyAnswer);
        Cluster cluster = new Cluster(1)) {
      JsonNode run =
          cluster.finish(
              "run", cluster.start("run", bench + " --method worker" + sixConditions(model)));
      System.out.printf(
          "%d of %d replies were faults: %s of %s rows, %s errors, billed $%.4f, reported $%s%n",
          faults.get(),
          model.requests().size(),
          run.get("done"),
          run.get("rows"),
          run.get("errors"),
          billed.sum(),
          run.get("cost_usd"));
    }
  }

  private static String sixConditions(ScriptedModel model) {
    return " --model compatible:a --model compatible:b --model compatible:c --repeats 2 --base-url "
        + model.baseUrl();
  }

  private Answer flakyAnswer(ScriptedModel.Request request) {
    if (random.nextInt(10) >= 3) {
      return answer(request);
    }
    faults.incrementAndGet();
    return new Answer(List.of(429, 429, 429, 500, 502, 503, 504).get(random.nextInt(7)), "{}");
  }

  /** Billed on arrival, and slow enough for a killed worker to leave calls unanswered. */
  private Answer slowAnswer(ScriptedModel.Request request) {
    Answer answer = answer(request);
    Waits.sleep(Duration.ofMillis(200));
    return answer;
  }

  private Answer answer(ScriptedModel.Request request) {
    long input = Tokens.of(request.body()).total();
    List<Double> rate = RATES.get(request.body().path("model").asText());
    billed.add((input * rate.get(0) + OUTPUT_TOKENS * rate.get(1)) / 1e6);
    return ScriptedModel.verdict("undetermined").counting(input, OUTPUT_TOKENS);
  }
}
