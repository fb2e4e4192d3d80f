package org.curbcut.probes.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.Camera;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.store.Blobs;
import org.curbcut.probes.inspect.Inspection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MovingToolsTest {
  private final Inspection page =
      TestInspector.inspect(
          TestPages.save(
              """
              <!doctype html><title>Board</title>
              <style>#small{display:none} @media (width<400px){#small{display:block}}</style>
              <p id=small>Narrow</p>
              <p id=card draggable=true>Card</p>
              <p id=done ondragover="return false" ondrop="this.textContent='Dropped'">Done</p>
              <iframe title=Log srcdoc="<div id=log style='height:50px;overflow:auto'><p style='height:450px;margin:0'>Log"></iframe>
              <a id=terms href=legal/terms.html#refunds><b>Terms</b></a> <a id=far href=https://example.invalid/>Far</a>
              <p style=height:3000px>
              """,
              Map.of(
                  "legal/terms.html",
                  "<title>Our terms</title><h1>Terms</h1><p id=refunds>Within 30 days"
                      .getBytes(UTF_8))));

  @AfterEach
  void close() {
    page.close();
  }

  private Observation call(String tool, Map<String, ?> arguments) {
    return page.call(tool, Json.MAPPER.valueToTree(arguments));
  }

  @Test
  void aDragDropsOnItsTarget() {
    call("drag", Map.of("selector", "#card", "to", "#done"));
    assertThat(call("get_dom", Map.of("selector", "#done")).text()).contains(">Dropped<");
    assertThatThrownBy(() -> call("drag", Map.of("selector", "#card")))
        .hasMessageContaining("needs 'to'");
  }

  @Test
  void scrollingMovesThePageOrTheBoxAroundAnElement() {
    assertThat(call("scroll", Map.of("dy", 500)).summary())
        .contains("The page stands at", "500 of");
    assertThat(call("scroll", Map.of("selector", "iframe >>> #log", "dy", 9999)).summary())
        .contains("#log stands at", "400 of 400 down");
  }

  @Test
  void aNewViewportChangesLayoutAndScreenshots() {
    assertThat(call("set_viewport", Map.of("width", 320, "height", "256")).items())
        .anyMatch(item -> item.element().selector().equals("#small"));
    String shot = call("screenshot", Map.of("area", "viewport")).images().get(0);
    BufferedImage image = Camera.decode(new Blobs(TestPages.store()).get(shot));
    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(320, 256);
    assertThatThrownBy(() -> call("set_viewport", Map.of("width", 9000, "height", 300)))
        .hasMessageContaining("'width' must be from 200 to 2560");
    assertThatThrownBy(() -> call("set_viewport", Map.of("width", "wide", "height", 300)))
        .hasMessageContaining("must be a number");
  }

  @Test
  void theSourceComesWithLineNumbers() {
    assertThat(call("get_source", Map.of("from_line", 3)).text()).startsWith("3: <p id=small>");
  }

  @Test
  void aPreviewShowsASavedPageAndNoOther() {
    Observation preview = call("preview_link", Map.of("selector", "#terms b"));
    assertThat(preview.items().get(0).facts().toString()).contains("Our terms", "Within 30 days");
    assertThat(preview.images()).hasSize(1);
    assertThat(call("preview_link", Map.of("selector", "#far")).gap()).contains("not seen");
    assertThatThrownBy(() -> call("preview_link", Map.of("selector", "#card")))
        .hasMessageContaining("not a link");
  }
}
