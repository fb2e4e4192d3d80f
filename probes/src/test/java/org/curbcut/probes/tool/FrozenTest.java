package org.curbcut.probes.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.curbcut.browser.Tab;
import org.curbcut.browser.TestPages;
import org.junit.jupiter.api.Test;

class FrozenTest {
  @Test
  void theOneFileLooksLikeThePageAndSaysWhatItLost() {
    String page =
        TestPages.save(
            """
            <!doctype html><link rel=stylesheet href=css/a.css><h1>Café</h1><img src=dot.svg><div id=host></div><iframe src=in.html></iframe>
            <input id=field><button onclick="go()">Go</button>
            <script>field.value = "typed"; host.attachShadow({mode: "open"}).innerHTML = "<b>Made by script</b>"</script>
            """,
            Map.of(
                "css/a.css",
                "@import 'b.css';".getBytes(UTF_8),
                "css/b.css",
                "h1 { color: teal; background: url(../dot.svg) }".getBytes(UTF_8),
                "in.html",
                "<!doctype html><p>Framed <img src=dot.svg>".getBytes(UTF_8),
                "dot.svg",
                "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'><circle r='9'/></svg>"
                    .getBytes(UTF_8)));
    try (Tab original = TestPages.tab(page)) {
      Frozen frozen = new Frozen(original);
      try (Tab copy = TestPages.tab(TestPages.save(new String(frozen.bytes(), UTF_8)))) {
        assertThat(copy.camera().png()).isEqualTo(original.camera().png());
        assertThat(copy.missingFiles()).isEmpty();
        assertThat(copy.listeners()).isEmpty();
      }
      assertThat(frozen.lost()).contains("Scripts: 1", "Event listeners");
    }
  }
}
