package org.curbcut.probes.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.rule.media.MediaPages;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MediaToolsTest {
  private static final String PAGE =
      """
      <style>@keyframes grow { from { width: 0 } to { width: 100px } }</style>
      <div id=bar style="animation: grow 3000s steps(2) forwards"></div>
      <p id=state>Open</p>
      <button onclick="setTimeout(() => state.textContent = 'Open again', 5000)">Reopen</button>
      <video id=talk src=talk.webm><track kind=captions srclang=en src=talk.vtt></video>
      <video id=long src=lost.webm><track src=long.vtt></video>
      <script>setTimeout(() => state.textContent = "Closed", 1800000)</script>
      """;

  private final Inspection page = TestInspector.inspect(MediaPages.save(PAGE));

  @AfterEach
  void close() {
    page.close();
  }

  private Observation call(String tool, Map<String, ?> arguments) {
    return page.call(tool, Json.MAPPER.valueToTree(arguments));
  }

  private String state() {
    return call("get_dom", Map.of("selector", "#state")).text();
  }

  @Test
  void theClockFiresTimersWhenDueAndOtherToolsStillWork() {
    call("advance_clock", Map.of("seconds", 1600));
    assertThat(state()).contains("Open");
    Map<String, ?> width = Map.of("selector", "#bar", "properties", List.of("width"));
    assertThat(call("get_computed_style", width).toString()).contains("50px");
    assertThat(call("advance_clock", Map.of("seconds", 200)).items())
        .anyMatch(change -> change.element().selector().equals("#state"));
    call("click", Map.of("selector", "button"));
    assertThat(call("screenshot", Map.of("selector", "#state")).images()).hasSize(1);
    assertThat(state()).contains("Closed");
    call("advance_clock", Map.of("seconds", 6));
    assertThat(state()).contains("Open again");
    assertThatThrownBy(() -> call("get_track_text", Map.of("selector", "#talk")))
        .isInstanceOf(ToolRefusal.class)
        .hasMessageContaining("reset_page");
  }

  @Test
  void framesComeFromTheTimesAskedFor() {
    Observation seen =
        call("get_video_frames", Map.of("selector", "#talk", "times", List.of("1", "4.5", "99")));
    assertThat(seen.images()).hasSize(2).doesNotHaveDuplicates();
    assertThat(seen.gap()).contains("2 of 3");
    assertThat(call("get_video_frames", Map.of("selector", "#talk")).gap()).isNull();
    assertThat(call("get_video_frames", Map.of("selector", "#long")).gap()).isNotNull();
  }

  @Test
  void trackTextIsReadThoughSwitchedOffAndCutWhenLong() {
    Observation seen = call("get_track_text", Map.of("selector", "#talk"));
    assertThat(seen.text()).contains("0.0-6.0 The ferry leaves at nine.");
    assertThat(seen.gap()).isNull();
    assertThat(call("get_track_text", Map.of("selector", "#long")).gap()).contains("left out");
  }

  @Test
  void badArgumentsAreRefused() {
    Map.of(
            "advance_clock", Map.of("seconds", -1),
            "get_track_text", Map.of("selector", "#state"),
            "get_video_frames", Map.of("selector", "#talk", "times", "soon"))
        .forEach(
            (tool, arguments) ->
                assertThatThrownBy(() -> call(tool, arguments)).isInstanceOf(ToolRefusal.class));
  }
}
