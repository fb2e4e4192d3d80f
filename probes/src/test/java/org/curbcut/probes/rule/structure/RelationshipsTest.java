package org.curbcut.probes.rule.structure;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelationshipsTest {
  private static final String FRENCH =
      "<p>Le bac quitte la jetée nord toutes les heures et atteint la grande île en quarante"
          + " minutes environ.</p>";

  @Test
  void styledTextOverASectionNeedsHeadingMarkup() {
    Outcome.criterion(
            "1.3.1",
            """
            <h1>Ferries</h1><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <div id="large" style="font:bold 24px serif">Summer sailings</div>
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <p><b id="first">Bicycles</b><br>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <p><b id="second">Dogs</b><br>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <h2 id="long">The ferry leaves the north pier every hour and reaches the island in about forty minutes.
            The ferry leaves the north pier every hour and reaches the island in about forty minutes.
            The ferry leaves the north pier every hour and reaches the island in about forty minutes.</h2>
            """)
        .fails("#large", "#first", "#second", "#long");
  }

  @Test
  void prominentTextWithAnotherPurposeIsNoHeading() {
    Outcome.criterion(
            "1.3.1",
            """
            <header><div style="font:bold 28px serif">Island Lines</div><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p></header>
            <h1>Ferries</h1><p style="font-size:22px">We sail all year, in any weather.</p>
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <div style="font:bold 40px serif">12,000 crossings</div><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <blockquote style="font-size:26px">Best trip ever</blockquote><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <b class="author">Mary Bell</b><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <p><b>Note:</b> The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <div role="heading" aria-level="2" style="font-size:24px">Fares</div><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """)
        .fails();
  }

  @Test
  void typedAndDrawnMarkersNeedListMarkup() {
    Outcome.criterion(
            "1.3.1",
            """
            <style>.dot::before { content: "•" }</style>
            <p id="bullets">• Tickets<br>• Passport<br>• Coat</p><p>Then:</p>
            <div id="steps">1. Book</div><div>2. Pay</div><div>3. Board</div><p>On board:</p>
            <div id="drawn" class="dot">Cafe</div><div class="dot">Shop</div><div class="dot">Deck</div>
            <p>And:</p><ul style="list-style:none"><li>- Tea<li>- Cake<li>- Soup</ul>
            <p>1. A lone number</p><p>3. Out of order</p><p>-5 degrees<br>-7 degrees<br>-9 degrees</p>
            """)
        .fails("#bullets", "#steps", "#drawn");
  }

  @Test
  void columnsOfDataNeedTableMarkup() {
    Outcome.criterion(
            "1.3.1",
            """
            <style>.row { display: flex } .row > * { flex: 1 }</style>
            <div id="flex"><div class="row"><b>Port</b><b>Leaves</b><b>Fare</b></div>
            <div class="row"><i>Oban</i><i>9:00</i><i>12</i></div>
            <div class="row"><i>Mull</i><i>10:00</i><i>14</i></div></div>
            <div id="grid" style="display:grid;grid-template-columns:1fr 1fr">
            <b>Deck</b><b>Seats</b><i>Upper</i><i>80</i><i>Lower</i><i>120</i></div>
            <pre id="spaced">Port    Leaves   Fare
            Oban    9:00     12
            Mull    10:00    14</pre>
            <pre><code>ab    cd    ef
            gh    ij    kl
            mn    op    qr</code></pre>
            """)
        .fails("#flex", "#grid", "#spaced");
  }

  @Test
  void tablesNeedHeadersThatPointTheRightWay() {
    Outcome.criterion(
            "1.3.1",
            """
            <table id="plain"><tr><td><b>Port</b><td><b>Fare</b><tr><td>Oban<td>12<tr><td>Mull<td>14</table>
            <table id="stripped" role="none"><tr><th>Port<th>Fare<tr><td>Oban<td>12</table>
            <table id="scope"><tr><th scope="row">Port<th scope="row">Fare<tr><td>Oban<td>12</table>
            <table id="unused"><tr><th>Port<th>Fare<tr><td>Oban</table>
            <table id="crossed"><tr><th id="a">Port<th id="b">Fare
            <tr><td headers="b">Oban<td headers="a">12</table>
            <table id="layout"><tr><th><nav><a href="/">Home</a></nav><td><h1>Ferries</h1></table>
            <table id="rows"><tr><td><th>May<th>June<tr><td><b>Oban</b><td>1<td>2
            <tr><td><b>Mull</b><td>3<td>4</table>
            """)
        .fails("#plain", "#stripped", "#scope", "#unused", "#crossed", "#layout", "#rows");
  }

  @Test
  void soundTablesLayoutTablesAndCardsPass() {
    Outcome.criterion(
            "1.3.1",
            """
            <table id="data"><tr><th>Port<th>Fare<tr><td>Oban<td>12<tr><td>Mull<td>14</table>
            <table><tr><th>Port<th>Fare<tr><td colspan="2">No sailings today</table>
            <table><tr><td><a href="/">Home</a><td><h1>Ferries</h1><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</table>
            <div style="display:grid;grid-template-columns:1fr 1fr">
            <div><h2>Oban</h2>12</div><div><h2>Mull</h2>14</div><div><h2>Iona</h2>16</div>
            <div><h2>Coll</h2>18</div><div><h2>Eigg</h2>20</div><div><h2>Rum</h2>22</div></div>
            """)
        .fails()
        .passes("#data");
  }

  @Test
  void labelsAndQuestionsMustBeTiedToTheirFields() {
    Outcome.criterion(
            "1.3.1",
            """
            <p>Surname <input id="beside"></p>
            <p><label for="gone">Town</label> <input id="orphan" placeholder="e.g. Oban"></p>
            <p><label for="two">From</label> <input id="one"></p>
            <p><label for="one">To</label> <input id="two"></p>
            <p>Do you bring a car?</p>
            <div id="car"><label><input type="radio" name="car"> Yes</label>
            <label><input type="radio" name="car"> No</label></div>
            <p>Extras:</p><div id="extras"><label><input type="checkbox" name="x"> Cabin</label>
            <label><input type="checkbox" name="x"> Meal</label></div>
            """)
        .fails("#beside", "#orphan", "#one", "#two", "#car", "#extras");
  }

  @Test
  void tiedLabelsAndNamedGroupsPass() {
    Outcome.criterion(
            "1.3.1",
            """
            <p><label>Surname <input id="wrapped"></label></p>
            <p>Town <input id="repeated" aria-label="Town"></p>
            <fieldset id="car"><legend>Do you bring a car?</legend>
            <label><input type="radio" name="car"> Yes</label>
            <label><input type="radio" name="car"> No</label></fieldset>
            <p id="ask">Which deck?</p><div id="deck" role="radiogroup" aria-labelledby="ask">
            <label><input type="radio" name="deck"> Upper</label>
            <label><input type="radio" name="deck"> Lower</label></div>
            """)
        .isClean()
        .passes("#wrapped", "#repeated", "#car", "#deck");
  }

  @Test
  void theLabelOfAFieldOnTheLineAboveIsNotTheNextFields() {
    Outcome.criterion(
            "1.3.1",
            "<p>Surname <input id=beside></p><p><input id=below></p><p>Town<br><input id=under>")
        .fails("#beside", "#under");
  }

  @Test
  void oneLegendCannotAskTwoQuestions() {
    Outcome.criterion(
            "1.3.1",
            """
            <fieldset><legend>Your trip</legend>
            <p>Do you bring a car?</p><p id="car"><label><input type="radio" name="a"> Yes</label>
            <label><input type="radio" name="a"> No</label></p>
            <p>Do you bring a dog?</p><p id="dog"><label><input type="radio" name="b"> Yes</label>
            <label><input type="radio" name="b"> No</label></p></fieldset>
            """)
        .fails("#car", "#dog");
  }

  @Test
  void weakSignsOfStructureAreLeftToJudgement() {
    Outcome.criterion(
            "1.3.1",
            """
            <h1>Ferries</h1><p>We sail all year.</p><p id="capitals">WINTER SAILINGS</p>
            <p>The ferry leaves the north pier every hour and reaches the island by noon.</p>
            <p>Please bring these things:</p><p id="broken">Ticket<br>Coat<br>Map<br>Lunch</p>
            <h5 id="deep">Fares</h5>
            <pre id="quoted" style="background:#eee">NAME   SIZE   USED
            one    10     4
            two    20     8</pre>
            """)
        .asks("#capitals", "#quoted", "body")
        .by("visual-heading", "visual-table", "seen-structure");
  }

  @Test
  void aTableOfPlainValuesIsLeftToJudgement() {
    Outcome.criterion(
            "1.3.1",
            """
            <table id="pairs"><tr><td>Port<td>Oban<tr><td>Ship<td>Hebrides</table>
            """)
        .asks("#pairs", "body");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <p style='font-style:italic'>Horaires d’hiver</p>                | italic
          <p>Départs : lundi, <span style='color:red'>mardi</span>.</p>    | within a line
          <p>Billet<br>Manteau<br>Carte</p>                                | only by breaks
          <p>Billet</p><p>Manteau</p><p>Carte</p>                          | several short lines
          <style>#n::after{content:'Complet'}</style><p id=n>Mardi</p>     | CSS adds "Complet"
          <blockquote>Les prix sont indiqués en euros.</blockquote>        | quotation
          <fieldset>Les prix sont indiqués en euros.</fieldset>            | without fields
          <h4>Tarifs</h4>                                                  | skips a level
          <div><h2></h2></div>                                             | empty
          <p onclick='location="/tarifs"'>Tarifs</p>                       | answers a click
          <p aria-describedby=gone>Tarifs</p>                              | does not exist
          """)
  void whatMarkupDoesNotAccountForIsInTheOutline(String block, String doubt) {
    Outcome outcome = Outcome.of("probe_relationships", "<h1>Bacs</h1>" + FRENCH + block + FRENCH);
    outcome.asks("body").by("seen-structure");
    assertThat(outcome.observation().items().get(0).facts().get("outline").toString())
        .contains(doubt);
  }

  @Test
  void aPageWhoseLookFollowsItsMarkupPasses() {
    Outcome.criterion(
            "1.3.1",
            """
            <header><b>Compagnie des îles</b></header>
            <h1>Bacs</h1>%1$s<h2>À bord</h2><ul><li>Café<li><strong>Pont</strong> haut</ul>%1$s
            <label>Nom <input aria-describedby=hint></label><p id=hint><i>Comme sur le billet</i>
            """
                .formatted(FRENCH))
        .isClean()
        .passes("body");
  }

  @Test
  void anIntricateTableShowsTheHeadersOfItsValues() {
    Outcome outcome =
        Outcome.of(
            "probe_relationships",
            """
            <table id=fares><tr><td rowspan=2><th colspan=2>Sommer<tr><th>Kind<th>Hund
            <tr><th>Borkum<td>4<td>2</table>
            """);
    outcome.asks("#fares").by("table-headers");
    assertThat(outcome.observation().items().get(0).facts().get("headers_of_values").toString())
        .contains("2: Sommer, Hund, Borkum");
  }

  @Test
  void aListWhoseRoleRemovesItsStructureFails() {
    Outcome.of("probe_relationships", "<ol id=steps role=none><li>Buchen<li>Zahlen</ol>")
        .fails("#steps");
  }

  @Test
  void choicesNeedTheirQuestionInAnyLanguage() {
    Outcome.of(
            "probe_relationships",
            """
            <p>車で乗船します</p><p id=car><label><input type=radio name=a>はい</label>
            <label><input type=radio name=a>いいえ</label>
            """)
        .fails("#car")
        .by("choice-group");
  }

  @Test
  void textFarFromChoicesIsNotTheirQuestion() {
    Outcome.of(
            "probe_relationships",
            """
            <div style="display:flex;justify-content:space-between"><p>Hafenblatt</p><p id=size>
            <input type=radio name=s aria-label="Große Schrift">
            <input type=radio name=s aria-label="Kleine Schrift"></div>
            """)
        .asks("#size")
        .by("choice-group");
  }

  @Test
  void aDialogIsInspectedOnceItIsOpen() {
    Outcome.of(
            "probe_relationships",
            """
            <button onclick="box.showModal()">Reisen</button>
            <dialog id=box><p>Ort <input id=town></p></dialog>
            """)
        .fails("#town")
        .by("field-label")
        .in("After clicking \"Reisen\"");
  }

  @Test
  void plainProseHasNoStructureToMarkUp() {
    Outcome.of(
            "probe_relationships",
            """
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """)
        .doesNotApply();
  }

  @Test
  void aPriceThatOnlyAStyleStrikesOutFails() {
    Outcome.criterion(
            "1.3.1",
            """
            <style>span { text-decoration: line-through }</style>
            <p><span id=styled>€40</span> €25<p><del>€40</del> €25<p>Was <span>€40</span> €25
            """)
        .fails("#styled");
  }

  @Test
  void aDataTableDoesNotExcuseTheHeadingsOfTheLayoutAroundIt() {
    Outcome.criterion(
            "1.3.1",
            """
            <table><tr><td><div id=title style="font:bold 26px serif">Island crossings</div>
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <table><tr><th>Day<th>First<tr><td>Monday<td>6</table></table>
            """)
        .failsAmongOthers("#title");
  }

  @Test
  void aTableWithASentenceForAHeaderMayOnlyLayOutThePage() {
    Outcome.criterion(
            "1.3.1",
            """
            <table id=grid><tr><th>News<th>The harbour office opens again on Monday.
            <tr><td>Weather<td>Calm</table>
            """)
        .asks("#grid")
        .by("table-headers");
  }

  @Test
  void anEmptyHeadingOverTextFailsUnlessItWaitsForAScript() {
    Outcome.criterion(
            "1.3.1", "<h1>Bacs</h1><h2 id=empty></h2>" + FRENCH + "<div><h2></h2></div>" + FRENCH)
        .fails("#empty")
        .by("empty-heading", "seen-structure");
  }

  @Test
  void aSentenceIsNoHeadingIfItLooksLikeTextOrHeadsNothing() {
    String sentence =
        "Les horaires peuvent changer sans préavis lorsque le vent forcit, et les billets ne sont"
            + " alors jamais remboursés.";
    Outcome.criterion(
            "1.3.1",
            """
            <h1>Bacs</h1><h2>SENTENCE</h2>TEXT
            <h2 id=plain style="font:inherit">SENTENCE</h2>TEXT
            <h2 style="font:inherit"><a href="avis.html">SENTENCE</a></h2>TEXT
            <h2 id=last>SENTENCE</h2>
            """
                .replace("SENTENCE", sentence)
                .replace("TEXT", FRENCH))
        .fails("#plain", "#last")
        .by("paragraph-as-heading", "seen-structure");
  }

  @Test
  void aTableThatClaimsToHoldDataMustBeBuiltForIt() {
    Outcome.criterion(
            "1.3.1",
            """
            <table id=crew><caption>Besatzung</caption><tr><td>Name<td>Schiff<td>Rang
            <tr><td>Jana<td>Möwe<td>Kapitänin<tr><td>Ole<td>Robbe<td>Maat</table>
            <table><caption>Magisches Quadrat</caption><tr><td>2<td>7<td>6<tr><td>9<td>5<td>1<tr><td>4<td>3<td>8</table>
            <table><tr><td>Amrum<td>Föhr<td>Sylt<tr><td>Juist<td>Borkum<td>Baltrum<tr><td>Rügen<td>Poel<td>Usedom</table>
            <table id=frame><tr><th><table><tr><td>Willkommen an Bord</table><tr><td>Gute Reise</table>
            """)
        .fails("#crew", "#frame")
        .by("table-headers", "seen-structure");
  }
}
