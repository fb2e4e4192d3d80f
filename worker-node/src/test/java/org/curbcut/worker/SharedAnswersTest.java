package org.curbcut.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.testing.ScriptedModel.blame;
import static org.curbcut.testing.ScriptedModel.verdict;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.curbcut.browser.TestPages;
import org.curbcut.core.message.Task;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.run.Method;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

/** What a site repeats is put to the model once. */
class SharedAnswersTest {
  private static final String HEAD =
      "<!doctype html><html lang=en><title>Shop</title><header>"
          + WorkerFixture.image("id=logo alt='The emblem of the harbour'")
          + "Harbour Lines</header>";
  private static final Map<String, String> SITE =
      TestPages.saveSite(
          Map.of(
              "a.html",
              HEAD + "<p>Ferries",
              "b.html",
              HEAD + "<p>Fares",
              "c.html",
              HEAD + "<p>" + WorkerFixture.image("id=own alt='A buoy at dusk'")));

  private static Row answer(WorkerFixture fixture, String page) {
    Task task =
        new Task(
            fixture.run.id(),
            1,
            1,
            page,
            SITE.get(page),
            "1.1.1",
            fixture.run.brief().conditions().get(0).name());
    fixture.worker.handle(task);
    return fixture.run.row(task.id(), 1).orElseThrow();
  }

  @Test
  void aRowWhoseQuestionsAreAllAnsweredCallsNoModelAndSaysWhereTheyWere() throws IOException {
    try (ScriptedModel model = ScriptedModel.saying(verdict("false"))) {
      WorkerFixture fixture = new WorkerFixture(Method.TIERED, model);
      Row first = answer(fixture, "a.html");
      Row second = answer(fixture, "b.html");

      assertThat(model.requests()).hasSize(1);
      assertThat(first.caveats()).isEmpty();
      assertThat(second.verdict().result()).isEqualTo(Result.FALSE);
      assertThat(second.spend().calls()).isZero();
      assertThat(second.caveats()).containsExactly(Caveat.REUSED_ANSWER);
      List<Trace.Step> steps = fixture.run.trace(second).steps();
      assertThat(steps.get(steps.size() - 1).observation().text()).contains("#logo", first.id());

      assertThat(answer(new WorkerFixture(Method.TIERED, model), "b.html").spend().calls())
          .as("another run")
          .isEqualTo(1);
    }
  }

  @Test
  void aSharedViolationShowsOnEveryPageAndAPagesOwnQuestionsAreStillAsked() throws IOException {
    try (ScriptedModel model = ScriptedModel.saying(blame("#logo", 1), blame("#own", 1))) {
      WorkerFixture fixture = new WorkerFixture(Method.TIERED, model);
      answer(fixture, "a.html");

      assertThat(answer(fixture, "b.html").verdict().findings())
          .singleElement()
          .matches(finding -> finding.element().selector().contains("#logo"));
      assertThat(answer(fixture, "c.html").verdict().findings()).hasSize(2);
      assertThat(model.requests()).hasSize(2);
      assertThat(model.requests().get(1).message(1)).contains("A buoy").doesNotContain("emblem");
    }
  }

  @Test
  void aTrueAboutAnotherElementPassesNoSharedQuestion() throws IOException {
    try (ScriptedModel model = ScriptedModel.saying(blame("#own", 1), verdict("undetermined"))) {
      WorkerFixture fixture = new WorkerFixture(Method.TIERED, model);
      answer(fixture, "c.html");

      assertThat(answer(fixture, "a.html").spend().calls()).isEqualTo(1);
      assertThat(answer(fixture, "b.html").verdict().result()).isEqualTo(Result.UNDETERMINED);
      assertThat(model.requests()).hasSize(2);
    }
  }

  @Test
  void rowsThatRunTogetherPayOnce() throws IOException {
    WorkerFixture probes = new WorkerFixture(Method.PROBES);
    List.of("a.html", "b.html").forEach(page -> answer(probes, page));
    try (ScriptedModel model =
        new ScriptedModel(
            request ->
                new CompletableFuture<ScriptedModel.Answer>()
                    .completeOnTimeout(verdict("false"), 1, TimeUnit.SECONDS)
                    .join())) {
      WorkerFixture fixture = new WorkerFixture(Method.TIERED, model);
      CompletableFuture<Row> other =
          CompletableFuture.supplyAsync(
              () -> answer(fixture, "b.html"), work -> new Thread(work).start());

      assertThat(List.of(answer(fixture, "a.html"), other.join()))
          .allMatch(row -> row.verdict().result() == Result.FALSE);
      assertThat(model.requests()).hasSize(1);
    }
  }
}
