package org.curbcut.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.testing.ScriptedModel.call;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.Variant;
import org.curbcut.probes.inspect.ToolSpec;
import org.curbcut.probes.tool.TestInspector;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

class VariantTest {
  private static final String PAGE =
      WorkerFixture.imagePage("alt='A teal disc'") + "<button onclick=go()>Buy</button>";

  private static WorkerFixture fixture(ScriptedModel model, Variant variant) {
    return new WorkerFixture(Condition.of(Method.WORKER, WorkerFixture.spec(model, true), variant));
  }

  @Test
  void withoutInteractiveToolsNothingActsOnThePage() throws IOException {
    List<String> acting =
        TestInspector.inspector().tools().stream()
            .filter(ToolSpec::interactive)
            .map(ToolSpec::name)
            .toList();
    assertThat(acting)
        .contains("click", "press_keys", "probe_keyboard")
        .doesNotContain("get_dom", "screenshot", "axe");
    try (ScriptedModel model =
        ScriptedModel.saying(
            call("click", "{\"selector\":\"button\"}"), ScriptedModel.blame("button", 1))) {
      WorkerFixture fixture = fixture(model, new Variant("looking", null, true, acting, Map.of()));
      Row row = fixture.answer("2.1.1", PAGE);
      assertThat(row.verdict().result()).isEqualTo(Result.TRUE);
      List<Trace.Step> steps = fixture.run.trace(row).steps();
      assertThat(steps.get(0).tool()).isEqualTo("get_accessibility_tree");
      assertThat(steps.get(1).refusal()).contains("not available");
      assertThat(model.requests().get(0).body().path("tools").findValuesAsText("name"))
          .contains("submit_verdict")
          .doesNotContainAnyElementsOf(acting);
    }
  }

  @Test
  void withoutGroundingAnInventedFindingStandsAndIsMarked() throws IOException {
    try (ScriptedModel model = ScriptedModel.saying(ScriptedModel.blame("#invented", 9))) {
      Row row =
          fixture(model, new Variant(null, null, false, List.of(), Map.of())).answer("1.1.1", PAGE);
      assertThat(row.verdict().result()).isEqualTo(Result.TRUE);
      assertThat(row.caveats()).containsExactly(Caveat.UNGROUNDED);
    }
  }

  @Test
  void aVariantHasItsOwnSkillAndStepLimit() throws IOException {
    Definition own =
        new Definition(
            "probe_images", List.of("probe_images"), List.of(), "", "", "Count the discs.");
    try (ScriptedModel model = ScriptedModel.saying(call("get_dom", "{}"))) {
      Row row =
          fixture(model, new Variant("short", 3, true, List.of(), Map.of("1.1.1", own)))
              .answer("1.1.1", PAGE);
      assertThat(row.verdict().failure()).isEqualTo(Failure.STEP_LIMIT);
      assertThat(model.requests())
          .hasSize(2)
          .allMatch(request -> request.message(0).contains("Count the discs."));
    }
  }
}
