package org.curbcut.probes.engine;

import static org.curbcut.probes.rule.Outcome.criterion;

import org.junit.jupiter.api.Test;

class VariantsTest {
  private static final String NARROW = "At 320 pixels wide";
  private static final String DARK = "In the dark scheme";

  @Test
  void findsANameThatIsLostAtANarrowWidth() {
    criterion(
            "4.1.2",
            """
            <style>@media (width < 500px) { a span { display: none } }</style>
            <a id=cart href=/cart><svg width=24 height=24 aria-hidden=true><circle r=9 /></svg><span>Warenkorb</span></a>
            """)
        .fails("#cart")
        .in(NARROW);
  }

  @Test
  void opensWhatOnlyTheNarrowPageOffers() {
    criterion(
            "1.4.3",
            """
            <style>button { display: none } @media (width < 500px) { button { display: block } }</style>
            <button onclick='menu.hidden ^= 1'>Menu</button>
            <p id=menu hidden style='color:#bbb'>Timetable</p>
            """)
        .fails("#menu")
        .in(NARROW + ", after clicking \"Menu\"");
  }

  @Test
  void reportsOnceWhatFailsInEveryVariant() {
    criterion(
            "1.4.3",
            """
            <style>p { color: #bbb } @media (width < 500px), (prefers-color-scheme: dark) { p { color: #ccc } }</style>
            <p id=faint>Timetable</p>
            """)
        .fails("#faint")
        .in("As the page loads");
  }

  @Test
  void measuresTheDarkSchemeThatTheBrowserPaints() {
    criterion(
            "1.4.3",
            "<style>:root { color-scheme: light dark }</style><p id=grey"
                + " style='color:#444'>Tides</p>")
        .fails("#grey")
        .in(DARK);
  }

  @Test
  void measuresADarkSchemeThatAScriptChoosesAsItLoads() {
    criterion(
            "1.4.3",
            """
            <style>.night { background: #222; color: #eee }</style><p id=grey style='color:#444'>Tides</p>
            <script>document.body.classList.toggle('night', matchMedia('(prefers-color-scheme: dark)').matches)</script>
            """)
        .fails("#grey")
        .in(DARK);
  }

  @Test
  void measuresRevealedContentInTheDarkScheme() {
    criterion(
            "1.4.3",
            """
            <style>@media (prefers-color-scheme: dark) { body { background: #222; color: #eee } }</style>
            <details><summary>Tides</summary><p id=grey style='color:#444'>High at noon</p></details>
            """)
        .fails("#grey")
        .in(DARK + ", after clicking \"Tides\"");
  }

  @Test
  void measuresADarkThemeThatAButtonSwitchesOn() {
    criterion(
            "1.4.3",
            """
            <style>.night { background: #222; color: #eee }</style><p id=grey style='color:#444'>Tides</p>
            <button onclick="document.body.classList.toggle('night')">Nacht</button>
            """)
        .fails("#grey")
        .in(DARK + ", after clicking \"Nacht\"");
  }

  @Test
  void aPageWithoutADarkSchemeIsNotMeasuredInOne() {
    criterion("1.4.3", "<p style='color:#444'>Tides</p>").isClean();
  }
}
