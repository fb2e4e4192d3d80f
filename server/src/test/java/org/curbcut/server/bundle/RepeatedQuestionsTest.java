package org.curbcut.server.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Limits;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.run.Method;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.FolderStore;
import org.curbcut.judge.verdict.VerdictFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bundles of a site. Its questions lie in a state, so no browser is asked for a picture. */
class RepeatedQuestionsTest {
  private static final List<Condition> REPEATS =
      Stream.of(1, 2).map(Condition.of(Method.PROBES, null)::repeated).toList();
  private static final Item MENU =
      question(
          "nav",
          "<nav></nav>",
          Map.of("links", List.of(Map.of("selector", "#more", "name", "More of it"))));

  @TempDir Path home;
  private RunStore run;
  private JudgingContext context;

  private static Item question(String selector, String html, Map<String, Object> facts) {
    return new Item(
            Item.Kind.CANDIDATE,
            new Element(selector, html),
            List.of(),
            "purpose",
            "Is it clear?",
            null,
            facts,
            null)
        .seenIn(PageState.RESTING.in(PageState.Variant.NARROW));
  }

  @BeforeEach
  void storeRun() {
    FolderStore store = new FolderStore(home.resolve("store"));
    run = new RunStore(store, "r");
    run.create(
        new Manifest(
            "r",
            Instant.EPOCH,
            "0",
            "audit",
            "",
            null,
            false,
            Stream.of("a", "b", "c", "d")
                .map(id -> new Manifest.Page(id, id, "", "", "site", List.of("2.4.4")))
                .toList()),
        new Brief(REPEATS, Limits.DEFAULT, "Judge.", Definitions.builtIn()),
        null);
    context =
        new JudgingContext(
            new Settings(Map.of()), new LocalRunAccess(store, notice -> {}), notice -> {});
  }

  @AfterEach
  void close() {
    context.close();
  }

  private void leaveOpen(String page, String gap, Item... questions) {
    for (Condition condition : REPEATS) {
      String id = Row.idOf("r", page, "2.4.4", condition.name());
      List<String> probes = Definitions.builtIn().get("2.4.4").probes();
      run.put(
          new Trace(
              id,
              "1",
              probes.stream()
                  .map(
                      probe ->
                          new Trace.Step(
                              probes.indexOf(probe) + 1,
                              null,
                              probe,
                              Json.MAPPER.createObjectNode(),
                              true,
                              Observation.of(
                                      "Looked.",
                                      probe.equals(probes.get(0)) ? List.of(questions) : List.of())
                                  .withGap(gap),
                              null,
                              Instant.EPOCH,
                              Instant.EPOCH))
                  .toList(),
              List.of()));
      run.add(
          new Row(
              id,
              1,
              page,
              "2.4.4",
              condition.name(),
              "1",
              Verdict.undetermined(Verdict.Source.MEASUREMENT, "Open.", "Open."),
              Spend.NONE,
              "node",
              Instant.EPOCH,
              Instant.EPOCH));
    }
  }

  private Row row(String page, int repeat) {
    return run.newest(Row.idOf("r", page, "2.4.4", REPEATS.get(repeat).name())).orElseThrow();
  }

  private List<Result> results(int repeat) {
    return Stream.of("a", "b", "c", "d").map(page -> row(page, repeat).verdict().result()).toList();
  }

  private VerdictImport.Outcome judge(String page, String... failing) throws IOException {
    Map<String, Object> verdict =
        Map.of(
            "id",
            row(page, 0).id(),
            "result",
            failing.length > 0,
            "summary",
            "S",
            "findings",
            Stream.of(failing)
                .map(
                    selector ->
                        Map.of("selector", selector, "description", "Vague.", "steps", List.of(1)))
                .toList());
    Path file = Files.writeString(home.resolve("verdicts.json"), Json.compact(List.of(verdict)));
    VerdictImport.Outcome outcome =
        VerdictImport.of(context.open("r"), "Ada", VerdictFile.read(file), true);
    assertThat(outcome.refused()).isEmpty();
    return outcome;
  }

  private void leaveSiteOpen() {
    leaveOpen("a", null, MENU);
    leaveOpen("b", null, MENU);
    leaveOpen("c", null, MENU, question("#own", "<a></a>", Map.of()));
    leaveOpen("d", "A frame did not load.", MENU);
  }

  @Test
  void aBundleGivesARepeatedQuestionOnceForEachCondition() throws IOException {
    leaveSiteOpen();
    JudgedRun judged = context.open("r");
    BundleFolder.Written written =
        new BundleFolder(judged, home.resolve("b"), notice -> {})
            .write(judged.entries(row -> true), 40_000);

    assertThat(written)
        .extracting(
            BundleFolder.Written::items,
            BundleFolder.Written::repeated,
            BundleFolder.Written::leftOut)
        .containsExactly(6, 2, 0);
    assertThat(Files.readAllLines(home.resolve("b/part-001.md")))
        .filteredOn(line -> line.contains("More of it"))
        .hasSize(2);
  }

  @Test
  void aPassSettlesOnlyTheRowsThatHaveNothingElseOpen() throws IOException {
    leaveSiteOpen();
    assertThat(judge("a").reused()).isEqualTo(1);

    assertThat(results(0))
        .containsExactly(Result.FALSE, Result.FALSE, Result.UNDETERMINED, Result.UNDETERMINED);
    assertThat(results(1)).containsOnly(Result.UNDETERMINED);
    assertThat(row("b", 0).caveats()).contains(Caveat.REUSED_ANSWER);
    assertThat(judge("a").reused()).isZero();
  }

  @Test
  void aViolationShowsOnEveryPageUntilItIsWithdrawn() throws IOException {
    leaveSiteOpen();
    judge("a", "#more");
    judge("c", "#own");

    assertThat(results(0)).containsOnly(Result.TRUE);
    assertThat(row("c", 0).verdict().findings())
        .extracting(finding -> finding.element().selector())
        .containsExactly("#own", "#more");
    assertThat(row("b", 0).verdict().findings().get(0).state()).isEqualTo(MENU.state());

    judge("a");
    assertThat(results(0))
        .containsExactly(Result.FALSE, Result.FALSE, Result.TRUE, Result.UNDETERMINED);
  }

  @Test
  void aQuestionAboutAWholePageIsNeverShared() throws IOException {
    Stream.of("a", "b")
        .forEach(page -> leaveOpen(page, null, question("body", "<body><nav>…", Map.of())));
    assertThat(judge("a").reused()).isZero();
  }
}
