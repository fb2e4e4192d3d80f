package org.curbcut.probes.tool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.inspect.Inspection;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StateViewTest {
  private static final String WARNING = "depends on time or chance";
  private static final Element OFFER =
      new Element("#offer", "<p id=\"offer\">Half price</p>", null);

  private static String read(String page, @Nullable PageState state) {
    try (Inspection inspection = TestInspector.inspect(TestPages.save(page))) {
      return inspection
          .callOn(OFFER, state, "get_dom", Json.MAPPER.createObjectNode().put("selector", "#offer"))
          .summary();
    }
  }

  @Test
  void saysWhenALoadHasSomethingElseThanTheProbesSaw() {
    PageState.Step click = new PageState.Step(PageState.Action.CLICK, "button", "Draw");
    String page =
        "<button onclick='offer.hidden = false'>Draw</button><p id=offer hidden>No luck</p>";
    assertThat(read(page, new PageState(null, List.of(click)))).contains(WARNING);
    assertThat(read("<p id=offer>No luck</p>", null)).contains(WARNING);
  }

  @Test
  void readsWhatOnlyALoadAtTheNarrowWidthHas() {
    String page =
        "<p id=offer></p><script>offer.append(innerWidth < 600 ? 'Half price' : 'Full')</script>";
    assertThat(read(page, PageState.RESTING.in(PageState.Variant.NARROW))).doesNotContain(WARNING);
  }
}
