package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class HeadingsAndLabelsTest {

  @Test
  void emptyAndPlaceholderWordingFails() {
    Outcome.criterion(
            "2.4.6",
            """
            <h2 id="empty"></h2><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <h2 id="lorem">Lorem ipsum dolor</h2><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <h2 id="untitled">Untitled</h2><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <label>Field 1 <input id="numbered"></label> <label>Info <input id="vague"></label>
            <button id="button">Button</button>
            """)
        .fails("#empty", "#lorem", "#untitled", "#numbered", "#vague", "#button");
  }

  @Test
  void aLabelMustFitItsFieldAndDifferFromItsNeighbours() {
    Outcome.criterion(
            "2.4.6",
            """
            <label>Phone <input id="wrong" type="email" name="email"></label>
            <label>Name <input name="first"></label> <label>Name <input id="twin" name="last"></label>
            """)
        .fails("#wrong", "#twin");
  }

  @Test
  void wordingThatItsContextBearsOutPasses() {
    Outcome.criterion(
            "2.4.6",
            """
            <h2 id="title">Island ferry</h2><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <fieldset><legend>Outward</legend><label>Date <input id="out" type="date"></label></fieldset>
            <fieldset><legend>Return</legend><label>Date <input id="back" type="date"></label></fieldset>
            """)
        .isClean()
        .passes("#title", "#out", "#back");
  }

  @Test
  void otherWordingIsLeftToJudgement() {
    Outcome.criterion(
            "2.4.6",
            """
            <h2 id="title">Recipes</h2><p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <label>Colour <input id="field" name="surname"></label>
            <label>Postcode <input id="keypad" type="tel" name="postcode"></label>
            """)
        .asks("#title", "#field", "#keypad");
  }

  @Test
  void aHeadingWithoutMarkupIsJudgedToo() {
    Outcome.criterion(
            "2.4.6",
            """
            <div id="styled" style="font:bold 26px serif">Recipes</div>
            <p>The ferry leaves the north pier every hour and reaches the island by noon.</p>
            """)
        .asks("#styled");
  }

  @Test
  void aPageWithoutHeadingsOrLabelsNeedsNone() {
    Outcome.criterion(
            "2.4.6",
            """
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            """)
        .doesNotApply();
  }

  @Test
  void aFaintTitleIsReadWithTheTextUnderItInItsOwnColumn() {
    Outcome outcome =
        Outcome.criterion(
            "2.4.6",
            """
            <table style="width:600px"><tr><td><p id="title" style="text-align:center;color:#335">Wet feet</p>
            <p>The ferry leaves the north pier every hour and reaches the island in about forty minutes.</p>
            <td><p>Bicycles travel free on weekdays, and can be hired from the kiosk beside the lighthouse.</p></table>
            """);
    outcome.asks("#title");
    assertThat(outcome.observation().items(Item.Kind.NOTE).get(0).facts().get("followed_by"))
        .asString()
        .contains("ferry")
        .doesNotContain("Bicycles");
  }

  @Test
  void columnsHeadedByCodesAreJudgedUnlessSpelledOut() {
    Outcome.criterion(
            "2.4.6",
            """
            <table id="coded"><tr><th>Trip<th>OW<th>RTN<tr><td>Island<td>4<td>7</table>
            <table><tr><th>Trip<th><abbr title="One way">OW</abbr><th><abbr title="Return">RTN</abbr>
            <tr><td>Island<td>4<td>7</table>
            """)
        .asks("#coded");
  }
}
