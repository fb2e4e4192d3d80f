package org.curbcut.probes.rule.keyboard;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class KeyboardStatesTest {
  private static final String NARROW =
      "<style>.small { display: none } @media (max-width: 600px) { .small { display: block }"
          + " }</style>";

  @Test
  void aMenuButtonOfTheNarrowLayoutNeedsAKey() {
    Outcome.of(
            "probe_keyboard",
            NARROW
                + """
                <div id="menu" class="small" onclick="ziele.hidden = !ziele.hidden">Menü</div>
                <nav id="ziele" hidden><a href="/hafen">Hafen</a></nav>
                """)
        .fails("#menu")
        .by("pointer-only")
        .in("At 320 pixels wide");
  }

  @Test
  void aTrapInTheNarrowLayoutsDrawerIsFound() {
    Outcome.criterion(
            "2.1.2",
            NARROW
                + """
                <button class="small" onclick="drawer.hidden = false">Menu</button>
                <div id="drawer" hidden><input id="held" onkeydown="return false"></div>
                """)
        .fails("#held")
        .in("At 320 pixels wide, after clicking \"Menu\"");
  }

  @Test
  void whatACheckboxRevealsIsTried() {
    String page =
        """
        <input id="gift" type="checkbox" onchange="wrap.hidden = !this.checked">
        <div id="wrap" hidden><span id="paper" tabindex="0" onclick="this.append('!')">Paper</span>
          <textarea id="note" onkeydown="return %s"></textarea></div>
        """;
    Outcome.of("probe_keyboard", page.formatted("true")).fails("#paper").in("After clicking #gift");
    Outcome.criterion("2.1.2", page.formatted("false")).fails("#note").in("After clicking #gift");
  }
}
