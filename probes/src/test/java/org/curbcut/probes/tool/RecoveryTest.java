package org.curbcut.probes.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.Processes;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.row.Failure;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.inspect.Inspector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a hung page or a dead process costs, and whom. */
class RecoveryTest {
  private static final Duration SHORT = Duration.ofSeconds(5);

  private final MeterRegistry metrics = new SimpleMeterRegistry();
  private final List<ProcessHandle> others = ProcessHandle.current().children().toList();
  private final Inspector inspector =
      new BrowserInspector(Settings.fromEnvironment(), TestPages.store(), metrics, 1, notice -> {});
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void close() {
    inspector.close();
    threads.shutdownNow();
  }

  private Inspection open(String html, Duration deadline) {
    return inspector.open(TestPages.save(html), "run", deadline);
  }

  private static Observation call(Inspection page, String tool, String... selector) {
    return page.call(
        tool,
        Json.MAPPER.valueToTree(selector.length == 0 ? Map.of() : Map.of("selector", selector[0])));
  }

  private List<ProcessHandle> drivers() {
    return ProcessHandle.current().children().filter(child -> !others.contains(child)).toList();
  }

  /** The processes that this test's inspector started. */
  private List<ProcessHandle> processes() {
    return drivers().stream()
        .flatMap(driver -> Stream.concat(Stream.of(driver), driver.descendants()))
        .toList();
  }

  private double restarts() {
    return metrics.counter("curbcut.browser.restarts").count();
  }

  private static void assertFails(Failure failure, String words, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            InspectionException.class, e -> assertThat(e.failure()).isEqualTo(failure));
  }

  @Test
  void aPageThatHangsAtLoadCostsOneDeadlineAndNoOtherTaskItsState() throws Exception {
    Inspection innocent =
        open("<button onclick='this.textContent++'>0</button>", TestPages.DEADLINE);
    call(innocent, "click", "button");
    call(innocent, "click", "button");

    String hangs = "<script>for (;;);</script>";
    List<Future<?>> tasks = new ArrayList<>();
    for (String tool : List.of("axe", "axe", "get_dom", "screenshot")) {
      tasks.add(
          threads.submit(
              () ->
                  assertFails(
                      Failure.PAGE, "did not answer", () -> call(open(hangs, SHORT), tool))));
    }
    for (Future<?> task : tasks) {
      task.get();
    }
    assertFails(Failure.PAGE, "did not answer", () -> call(open(hangs, SHORT), "reset_page"));

    assertThat(call(innocent, "get_dom", "button").text()).endsWith(">2</button>");
    assertThat(restarts()).isEqualTo(1);
  }

  @Test
  void aClickThatHangsThePageLeavesOtherClicksPossible() {
    String html = "<button id=a onclick='for (;;);'>A</button><button id=b>B</button>";

    assertFails(Failure.PAGE, "did not answer", () -> call(open(html, SHORT), "click", "#a"));
    assertThat(call(open(html, TestPages.DEADLINE), "click", "#b").summary())
        .contains("Clicked #b");
  }

  @Test
  void aPageThatRunsOutOfMemoryLosesOnlyItsTab() {
    String html = "<script>for (const all = []; ; ) all.push(new Array(4e6).fill(0.5));</script>";

    assertFails(Failure.PAGE, "crashed", () -> call(open(html, TestPages.DEADLINE), "axe"));
    assertThat(call(open("<p>Fine", TestPages.DEADLINE), "get_dom").text()).contains("Fine");
    assertThat(restarts()).isZero();
  }

  @Test
  void aTaskOutlivesItsBrowserAndItsDriver() {
    Inspection page = open("<button onclick='this.textContent++'>0</button>", TestPages.DEADLINE);
    call(page, "click", "button");

    processes().stream().skip(1).forEach(ProcessHandle::destroyForcibly);
    call(page, "click", "button");
    processes().get(0).destroyForcibly();

    assertThat(call(page, "get_dom", "button").text()).endsWith(">2</button>");
    assertThat(restarts()).isEqualTo(2);
  }

  @Test
  void aBrowserThatDiesInMidCallIsNotMistakenForAHungPage() throws Exception {
    Inspection page =
        open(
            "<input onfocus='for (const end = Date.now() + 1500; Date.now() < end; );'>",
            TestPages.DEADLINE);
    call(page, "get_dom");

    Future<Observation> focus = threads.submit(() -> call(page, "focus", "input"));
    Thread.sleep(500);
    processes().stream().skip(1).forEach(ProcessHandle::destroyForcibly);

    assertThat(focus.get().summary()).contains("Focused body > input");
  }

  @Test
  void aSecondBrowserStartsOnlyWhenCallsQueue() throws Exception {
    try (Inspector two =
        new BrowserInspector(
            Settings.fromEnvironment(), TestPages.store(), metrics, 2, notice -> {})) {
      String snapshot = TestPages.save("<p>Fine");
      Callable<Observation> task =
          () -> {
            try (Inspection page = two.open(snapshot, "run", TestPages.DEADLINE)) {
              return call(page, "get_dom");
            }
          };
      task.call();
      task.call();
      assertThat(drivers()).hasSize(1);

      for (int round = 0; round < 10 && drivers().size() == 1; round++) {
        for (Future<Observation> seen : threads.invokeAll(Collections.nCopies(6, task))) {
          assertThat(seen.get().text()).contains("Fine");
        }
      }
      assertThat(drivers()).hasSize(2);
    }
  }

  @Test
  void callersCanBeInterruptedAndClosingEndsEveryProcess() throws Exception {
    assertThat(inspector.tools()).isNotEmpty();
    assertThat(processes()).isEmpty();
    Inspection page = open("<button onclick='for (;;);'>A</button>", Duration.ofHours(1));
    call(page, "get_dom");
    List<ProcessHandle> started = processes();

    CompletableFuture<Boolean> stillInterrupted = new CompletableFuture<>();
    Thread caller =
        new Thread(
            () -> {
              try {
                call(page, "click", "button");
              } catch (InspectionException e) {
                stillInterrupted.complete(Thread.currentThread().isInterrupted());
              }
            });
    caller.start();
    caller.join(1000);
    caller.interrupt();
    assertThat(stillInterrupted.get(1, TimeUnit.MINUTES)).isTrue();

    inspector.close();
    Processes.awaitEnd(started);
    assertFails(Failure.BROWSER, "shut down", () -> call(page, "get_dom"));
  }
}
