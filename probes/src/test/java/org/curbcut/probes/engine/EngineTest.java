package org.curbcut.probes.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.tool.BrowserInspector;
import org.curbcut.probes.tool.TestInspector;
import org.junit.jupiter.api.Test;

class EngineTest {
  private static final List<String> PROBES =
      Definitions.builtIn().values().stream()
          .flatMap(d -> d.probes().stream())
          .distinct()
          .sorted()
          .toList();

  private static final String TEMPLATE =
      """
      <!doctype html><html lang=en><title>%1$s</title>
      <style>#bare { outline: none } #sheet { position: fixed; inset: 40%%; background: #fff }</style>
      <nav><button id=more onclick="list.hidden = !list.hidden">More</button>
        <p id=list hidden><span id=mouse onclick="log.append('Sorted')">Sort</span></p>
        <button id=terms onclick="sheet.hidden = false; held.focus()">Terms</button>
        <a id=bare href=b.html>Fares</a></nav>
      <div id=sheet role=dialog aria-label=Terms hidden><a id=held href=#sheet onkeydown="return false">Read</a></div>
      <main><h1>%1$s</h1><p id=pale style="color:#bbb">Boats leave every hour.</p><p id=log></p></main>
      """;

  private static Set<String> violations(Inspection inspection, List<String> probes) {
    return probes.stream()
        .flatMap(
            probe ->
                inspection
                    .call(probe, Json.MAPPER.createObjectNode())
                    .items(Item.Kind.VIOLATION)
                    .stream())
        .map(item -> item.check() + " " + item.element().selector())
        .collect(Collectors.toSet());
  }

  @Test
  void probesThatShareAnExplorationFindWhatEachFindsAlone() {
    try (Inspection together =
            TestInspector.inspect(TestPages.save(TEMPLATE.formatted("Ferries")));
        Inspection apart =
            TestInspector.inspect(TestPages.save(TEMPLATE.formatted("Ferries") + " "))) {
      together.prepare(PROBES);
      assertThat(violations(together, PROBES))
          .contains(
              "focus-trap #held",
              "focus-visible #bare",
              "pointer-only #mouse",
              "state-missing #more")
          .isEqualTo(violations(apart, PROBES));
    }
  }

  @Test
  void aTemplatesFaultsAreReportedOnEachOfItsPages() {
    List<String> probes =
        List.of("probe_keyboard", "probe_focus_traps", "probe_focus", "probe_names");
    for (String page :
        TestPages.saveSite(
                Map.of(
                    "a.html", TEMPLATE.formatted("Tides"), "b.html", TEMPLATE.formatted("Fares")))
            .values()) {
      try (Inspection inspection =
          TestInspector.inspector().open(page, "one pass", TestPages.DEADLINE)) {
        inspection.prepare(probes);
        assertThat(violations(inspection, probes))
            .contains(
                "focus-trap #held",
                "focus-visible #bare",
                "pointer-only #mouse",
                "state-missing #more");
      }
    }
  }

  @Test
  void manyTasksAtOnceCauseOneExploration() throws Exception {
    SimpleMeterRegistry metrics = new SimpleMeterRegistry();
    String page = TestPages.save(TEMPLATE.formatted("Piers"));
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try (BrowserInspector inspector =
        new BrowserInspector(
            Settings.fromEnvironment(), TestPages.store(), metrics, 2, notice -> {})) {
      Callable<Set<String>> task =
          () -> {
            try (Inspection inspection = inspector.open(page, "one pass", TestPages.DEADLINE)) {
              inspection.prepare(PROBES);
              return violations(inspection, PROBES);
            }
          };
      for (Future<Set<String>> found : threads.invokeAll(Collections.nCopies(16, task))) {
        assertThat(found.get()).contains("focus-trap #held");
      }
    } finally {
      threads.shutdown();
    }
    assertThat(metrics.counter("curbcut.page.loads").count()).isEqualTo(1);
    assertThat(metrics.counter("curbcut.probe.runs", "probe", "probe_focus").count()).isEqualTo(1);
  }
}
