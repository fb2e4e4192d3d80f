package org.curbcut.probes.rule.focus;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class FocusStatesTest {
  private static final String PANEL =
      """
      <span onclick="panel.hidden = false">Opzioni</span>
      <div id="panel" hidden>%s</div>
      """;

  @Test
  void everyStopWithoutAnIndicatorInRevealedContentFails() {
    Outcome.criterion(
            "2.4.7",
            "<style>.bare { outline: 0 }</style>"
                + PANEL.formatted(
                    "<a id=a class=bare href=a>Uno</a> <a id=b class=bare href=b>Due</a> <a id=c"
                        + " href=c>Tre</a>"))
        .fails("#a", "#b")
        .by("focus-visible")
        .in("After clicking \"Opzioni\"")
        .passes("#c");
  }

  @Test
  void aChangeOfContextInRevealedContentFails() {
    Outcome.criterion(
            "3.2.1", PANEL.formatted("<input id=aiuto onfocus=\"window.open('aiuto.html')\">"))
        .fails("#aiuto")
        .in("After clicking \"Opzioni\"");
  }

  @Test
  void aDialogsOwnBarMustNotCoverItsStops() {
    Outcome.criterion(
            "2.4.11",
            """
            <button onclick="box.showModal()">Terms</button>
            <dialog id=box style="height:200px; width:300px; padding:0"><button>Close</button>
              <a id=low href=a style="position:absolute; top:160px; left:0">Privacy</a>
              <div style="position:sticky; margin-top:120px; bottom:0; height:55px; background:#eee"></div>
            </dialog>
            """)
        .fails("#low")
        .in("After clicking \"Terms\"");
  }

  @Test
  void theLinksOfAClosedDrawerMustNotTakeFocus() {
    Outcome.criterion(
            "2.4.7",
            """
            <style>@media (max-width: 600px) { nav { position: fixed; translate: -200% } }</style>
            <nav><a id=a href=a>Fares</a> <a id=b href=b>Times</a></nav><p><a href=c>Book</a>
            """)
        .fails("#a", "#b")
        .in("At 320 pixels wide");
  }

  @Test
  void aRadioButtonThatTabSkipsNeedsNoIndicator() {
    Outcome.criterion(
            "2.4.7",
            PANEL.formatted(
                "<input id=on type=radio name=tema checked><input type=radio name=tema"
                    + " style='opacity:0'>"))
        .isClean()
        .passes("#on");
  }

  @Test
  void aBarOfTheNarrowLayoutMustNotCoverStops() {
    Outcome.criterion(
            "2.4.11",
            """
            <style>@media (max-width: 600px) { footer { position: fixed; inset: auto 0 0; height: 120px; background: #222 } }</style>
            <a href=a>Fares</a> <a id=low href=b style="position:absolute; top:650px">Times</a><footer></footer>
            """)
        .fails("#low")
        .in("At 320 pixels wide");
  }

  @Test
  void anIndicatorMustShowInTheDarkScheme() {
    Outcome.criterion(
            "2.4.7",
            """
            <style>
              a:focus { outline: 2px solid #111 }
              @media (prefers-color-scheme: dark) { html { background: #111 } a { color: #9cf } }
            </style>
            <p><a id=a href=a>Fares</a> <a id=b href=b>Times</a>
            """)
        .fails("#a", "#b")
        .in("In the dark scheme");
  }

  @Test
  void aDialogOfTheNarrowLayoutMustTakeFocus() {
    Outcome.criterion(
            "2.4.3",
            """
            <style>@media (min-width: 600px) { #menu { display: none } }</style>
            <button id=menu onclick="sheet.hidden = false">Menu</button>
            <p><a href=a>One</a> <a href=b>Two</a> <a href=c>Three</a> <a href=d>Four</a></p>
            <div id=sheet role=dialog hidden style="position:fixed; inset:0; background:#fff"><a href=e>Jobs</a></div>
            """)
        .fails("#menu")
        .by("focus-on-opening")
        .in("At 320 pixels wide");
  }
}
