package org.curbcut.probes.rule.structure;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class BypassTest {
  private static final String MENU =
      """
      <nav id="menu"><a href="/">Home</a> <a href="/a">Routes</a> <a href="/b">Fares</a>
      <a href="/c">Ships</a> <a href="/d">Help</a></nav>
      """;

  @Test
  void aMenuWithNoWayPastItFails() {
    Outcome.criterion(
            "2.4.1",
            """
            %s<div style="font-size:30px">Ferries</div><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <footer><h2>Contact</h2></footer>
            """
                .formatted(MENU))
        .fails("#menu");
  }

  @Test
  void aSkipLinkNeedsItsTarget() {
    Outcome.criterion(
            "2.4.1",
            """
            <a id="skip" href="#gone">Skip to content</a>%s<p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """
                .formatted(MENU))
        .fails("#skip");
  }

  @Test
  void aBrokenSkipLinkIsKnownInAnyLanguage() {
    String skip = "<a id=skip href=#sisalto>Siirry sisältöön</a>";
    String text = "<p>Lautta lähtee pohjoiselta laiturilta joka tunti ja on perillä pian.</p>";
    Outcome.criterion("2.4.1", skip + MENU + text).fails("#skip").by("bypass");
    Outcome.criterion("2.4.1", skip + MENU + "<main>" + text + "</main>")
        .asks("#skip")
        .by("skip-link");
  }

  @Test
  void aSkipLinkMustTakeFocus() {
    Outcome.criterion(
            "2.4.1",
            """
            <a id="skip" href="#text" hidden>Skip to content</a>%s
            <p id="text">The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """
                .formatted(MENU))
        .fails("#skip");
  }

  @Test
  void aMainLandmarkAroundTheMenuIsNoHelp() {
    Outcome.criterion(
            "2.4.1",
            """
            <main>%s<p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p></main>
            """
                .formatted(MENU))
        .fails("#menu");
  }

  @Test
  void anOffScreenSkipLinkPasses() {
    Outcome.criterion(
            "2.4.1",
            """
            <a id="skip" href="#text" style="position:absolute;left:-999px">Zum Inhalt</a>%s
            <p id="text">The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """
                .formatted(MENU))
        .isClean()
        .passes("#skip");
  }

  @Test
  void aMainLandmarkPasses() {
    Outcome.criterion(
            "2.4.1",
            """
            %s<main id="main"><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p></main>
            """
                .formatted(MENU))
        .isClean()
        .passes("#main");
  }

  @Test
  void aHeadingAtTheStartOfTheContentPasses() {
    Outcome.criterion(
            "2.4.1",
            """
            %s<h2 id="title">Ferries</h2><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """
                .formatted(MENU))
        .isClean()
        .passes("#title");
  }

  @Test
  void aMenuThatFoldsAwayPasses() {
    Outcome.criterion(
            "2.4.1",
            """
            <details open><summary id="fold">Pages</summary>%s</details>
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """
                .formatted(MENU))
        .isClean()
        .passes("#fold");
  }

  @Test
  void aScriptedSkipControlNeedsATrial() {
    Outcome.criterion(
            "2.4.1",
            """
            <button onclick="text.focus()">Ohita valikko</button>%s
            <p id="text" tabindex="-1">The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """
                .formatted(MENU))
        .asks("#menu");
  }

  @Test
  void aSidebarsHeadingDoesNotOpenTheContent() {
    Outcome.criterion(
            "2.4.1",
            """
            %s<h3>Ports</h3><a href="/o">Oban</a><br><a href="/m">Mull</a><br><a href="/i">Iona</a>
            <p>The ferry leaves the north pier every hour and reaches the island by noon.</p>
            """
                .formatted(MENU))
        .asks("#menu");
  }

  @Test
  void aMenuAfterTheContentNeedsNoBypass() {
    Outcome.criterion(
            "2.4.1",
            """
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>%s
            """
                .formatted(MENU))
        .doesNotApply();
  }

  @Test
  void aTitleInASecondHeaderOpensTheContent() {
    Outcome.criterion(
            "2.4.1",
            """
            <header><nav><a href=a>Boats</a> <a href=b>Berths</a> <a href=c>Tides</a> <a href=d>Fees</a></nav></header>
            <header><h1>Boats for sale</h1></header>
            <p>Every boat here has been surveyed this year, and comes with a berth for the first season.</p>
            """)
        .isClean();
  }
}
