package org.curbcut.probes.rule;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AxeMarkupTest {
  @Test
  void aRoleThatOnlyTheBrowserKnowsOutranksTheMarkup() {
    String page =
        """
        <div id="tabs" role="tablist"><one-tab>Jour</one-tab></div>
        <p role="image" aria-label="Trois étoiles">★★★</p>
        <script>
          customElements.define("one-tab", class extends HTMLElement {
            constructor() { super(); this.attachInternals().role = "ROLE"; }
          });
        </script>
        """;
    Outcome.of("axe_markup", page.replace("ROLE", "tab")).isClean().passes("#tabs");
    Outcome.of("axe_markup", page.replace("ROLE", "button"))
        .fails("#tabs")
        .by("aria-required-children");
  }

  @Test
  void leavesNamesAndHiddenStopsToOurOwnProbesWhileTheBaselineKeepsThem() {
    String page = "<button id=bare></button><p id=veil aria-hidden=true><a href=/a>Fares</a>";
    Outcome.of("axe_markup", page).isClean();
    Outcome.of("axe", page).failsAmongOthers("#veil");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<button id=x aria-expanded=ja>Kiel</button> | aria-valid-attr-value",
        "<button id=x aria-controls=nirgends>Kiel</button> | aria-valid-attr-value",
        "<button id=x aria-modal=true>Kiel</button> | aria-allowed-attr",
        "<div id=x role=tab>Kiel</div> | aria-required-parent",
        "<a id=x role=button tabindex=0>Kiel <input aria-label=Tag></a> | nested-interactive"
      })
  void takesNoRevealedFaultForPlainMarkup(String markup, String check) {
    Outcome.of("axe_markup", "<details><summary>Häfen</summary>" + markup + "</details>")
        .fails("#x")
        .by(check)
        .in("After clicking \"Häfen\"");
  }

  @Test
  void reachesRevealedMarkup() {
    Outcome.of(
            "axe_markup",
            """
            <details><summary>Häfen</summary>
              <ul id="ports"><li>Kiel</li><div>Husum</div></ul></details>
            """)
        .fails("#ports")
        .by("list")
        .in("After clicking \"Häfen\"");
  }

  @Test
  void anEmptyDividerDoesNotBreakAList() {
    Outcome.of(
            "axe_markup",
            """
            <ul><li>Kiel</li><div style="border-top: 1px solid"></div><li>Husum</li></ul>
            <ol><li>Kiel</li><hr><li role=separator></li><li>Husum</li></ol>
            <div role=list><p role=listitem>Kiel</p><hr><p role=listitem>Husum</p></div>
            <ul id=worded><li>Kiel</li><hr><div>Husum</div></ul>
            <ul id=loose><li>Kiel</li><hr>Husum</ul>
            <ul id=pictured><li>Kiel</li><hr><img src=a.png alt=Husum></ul>
            """)
        .fails("#worded", "#loose", "#pictured")
        .by("list");
  }
}
