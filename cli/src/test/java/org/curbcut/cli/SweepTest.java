package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.dispatcher.sweep.Sweep;
import org.curbcut.testing.Await;
import org.curbcut.testing.ScriptedModel;
import org.curbcut.testing.ScriptedModel.Answer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest extends AsAUser {
  private Map<String, Long> rowsBy(String column) throws IOException {
    return user.results("out").stream()
        .collect(Collectors.groupingBy(row -> row.get(column), Collectors.counting()));
  }

  @Test
  @Tag("slow")
  void aSweepSurvivesFaultsAndAnEmptyQuotaAndThenResumes() throws IOException {
    user.writeSite(4);
    Random random = new Random(1);
    AtomicBoolean funded = new AtomicBoolean();
    AtomicInteger billed = new AtomicInteger();
    Function<ScriptedModel.Request, Answer> flaky =
        request -> {
          if (random.nextInt(10) < 3) {
            return new Answer(List.of(429, 500, 503, 529).get(random.nextInt(4)), "{}");
          }
          billed.incrementAndGet();
          return request.body().toString().contains("report_violations")
              ? ScriptedModel.call("report_violations", "{\"violations\":[]}")
              : ScriptedModel.verdict("false");
        };
    try (ScriptedModel first = new ScriptedModel(flaky);
        ScriptedModel second =
            new ScriptedModel(
                request ->
                    funded.get() ? flaky.apply(request) : new Answer(429, "insufficient_quota"))) {
      user.environment.put("SECOND_API_KEY", "the-second-key");
      user.write(
          "sweep.yaml",
          """
          methods: [probes, worker, vlm-batch]
          repeats: 2
          prices: prices.json
          models:
            - {model: "compatible:scripted", label: first, base_url: "%s", images: false}
            - {model: "compatible:scripted", label: second, base_url: "%s", key_env: SECOND_API_KEY}
          variants:
            - name: full
            - {name: looking, without_tools: interactive}
          """
              .formatted(first.baseUrl(), second.baseUrl()));
      String bench = "bench site/labels.csv --sweep sweep.yaml --out out --json";
      JsonNode forecast = user.start(bench + " --dry-run").endsWith(0).json();
      assertThat(forecast.path("rows").asInt()).isEqualTo(52);
      assertThat(first.requests()).isEmpty();
      assertThat(RunStore.all(user.store())).isEmpty();

      User.Running paused = user.start(bench).endsWith(3);
      assertThat(paused.err()).contains("second is paused", "quota");
      assertThat(rowsBy("condition")).hasSize(7).containsEntry("worker+looking/first#2", 4L);
      assertThat(rowsBy("result")).doesNotContainKey("error");

      funded.set(true);
      JsonNode done =
          user.start("resume --json", paused.json().path("id").asText()).endsWith(0).json();
      assertThat(rowsBy("condition")).hasSize(13);
      assertThat(billed).hasValue(4 * 4 * (2 + 3));
      assertThat(done.path("cost_usd").decimalValue())
          .isEqualByComparingTo("0.16")
          .isBetween(
              forecast.path("low_usd").decimalValue().multiply(new BigDecimal("0.5")),
              forecast.path("high_usd").decimalValue());
      assertThat(user.results("out"))
          .allSatisfy(
              row ->
                  assertThat(row.get("caveats").contains("saw no images"))
                      .isEqualTo(row.get("condition").contains("first")));
      assertThat(first.requests()).allMatch(request -> request.authorization().isEmpty());
      assertThat(second.requests())
          .allMatch(request -> request.authorization().endsWith("the-second-key"));
    }
  }

  @Test
  @Tag("slow")
  void aBudgetStopLeavesEveryModelWithNearlyTheSameRows() throws IOException {
    user.writeSite(12);
    user.write(
        "prices.json",
        """
        {"scripted": {"input_cost_per_token": 1e-6, "output_cost_per_token": 2e-5},
         "cheap": {"input_cost_per_token": 1e-8, "output_cost_per_token": 2e-7}}
        """);
    try (ScriptedModel model = ScriptedModel.saying(ScriptedModel.verdict("false"))) {
      User.Running stopped =
          user.start(
                  "bench site/labels.csv --model compatible:cheap --repeats 3 --budget 0.04"
                      + " --max-output-tokens 60 --concurrency 2 --out out --json"
                      + User.model(model))
              .endsWith(3);
      Map<String, Long> rows = rowsBy("model");
      assertThat(rows.get("compatible:scripted")).isBetween(14L, 20L);
      assertThat(rows.get("compatible:cheap") - rows.get("compatible:scripted")).isBetween(-4L, 4L);
      String id = stopped.json().path("id").asText();
      assertThat(user.start("resume --budget 0.01", id).endsWith(2).err()).contains("already used");
    }
  }

  @Test
  @Tag("slow")
  void anAgentAuditsEachPageOnce() throws IOException {
    user.writeSite(2);
    user.write(
        "agent.sh",
        "grep -q 'number 0' page.html && echo '{\"violations\":[\"1.1.1\"]}' || echo"
            + " '{\"violations\":[]}'");
    user.start("bench site/labels.csv --out out --command", "sh agent.sh").endsWith(0);
    assertThat(user.score("out").path("f1").asDouble()).isEqualTo(1.0);
    assertThat(user.folder.resolve("out/manifest.json")).content().doesNotContain("agent.sh");
  }

  @Test
  void snippetsKeepTheirRepliesWhileACallHoldsUpTheStop() throws IOException {
    user.writeSite(0);
    user.write("cases.csv", "html,expected\n<img>,1.1.1\n<p>,NONE\n");
    CompletableFuture<Void> reached = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    try (ScriptedModel model =
        new ScriptedModel(
            request -> {
              if (request.message(1).equals("<p>")) {
                reached.complete(null);
                released.join();
              }
              return ScriptedModel.text("1.1.1", "stop");
            })) {
      Process command =
          user.start("snippets cases.csv --concurrency 1 --out out" + User.model(model)).process();
      try {
        Await.until("the second call is made", reached::isDone);
        command.destroy();
        Await.until("files are written", () -> Files.exists(user.folder.resolve("out/score.json")));
        command.destroyForcibly().onExit().join();
      } finally {
        released.complete(null);
      }
    }
    assertThat(user.results("out"))
        .extracting(row -> row.get("reply"))
        .containsExactly("1.1.1", "");
  }

  @Test
  void snippetsAreScoredOverRepeats() throws IOException {
    user.writeSite(0);
    user.write(
        "cases.csv",
        "id,html,expected\n"
            + "secret-a,<img>,1.1.1\n"
            + "secret-b,<input>,1.3.1|3.3.2\n"
            + "secret-c,<p>,NONE\n");
    Map<String, Iterator<String>> replies =
        Map.of(
            "<img>",
            List.of("1.1.1", "1.1.1").iterator(),
            "<input>",
            List.of("3.3.2", "=It is 1.3.1").iterator(),
            "<p>",
            List.of("NONE", "1.4.3").iterator());
    try (ScriptedModel model =
        new ScriptedModel(
            request -> ScriptedModel.text(replies.get(request.message(1)).next(), "stop"))) {
      user.start(
              "snippets cases.csv --repeats 2 --concurrency 1 --budget 1 --out out"
                  + User.model(model))
          .endsWith(0);
      assertThat(model.requests())
          .noneMatch(request -> request.body().toString().contains("secret"));
    }
    JsonNode score = user.score("out");
    assertThat(
            Stream.of(
                    "strict",
                    "lenient",
                    "format_compliance",
                    "false_alarm_rate",
                    "stability",
                    "cost_usd")
                .map(name -> score.path(name).asDouble()))
        .containsExactly(4 / 6.0, 5 / 6.0, 5 / 6.0, 0.5, 1 / 3.0, 0.012);
    assertThat(user.results("out").get(4)).containsEntry("reply", "'=It is 1.3.1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "models: [{model: 'openai:m', api_key: x}] | Unknown key models[1].api_key",
        "command: rm | Unknown key command",
        "repeats: many | repeats is empty, or has the wrong kind",
        "models: [null] | models[1] is empty",
        "{repeats: 1, repeats: 2} | line 1: Not valid YAML",
        "!!java.io.File [x] | line 1: Not valid YAML"
      })
  void aBadSweepFileIsRefusedWithItsPlace(String yaml, String message) throws IOException {
    Path file = user.write("sweep.yaml", yaml);
    assertThatThrownBy(() -> Sweep.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
