package org.curbcut.probes.rule.layout;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class SequenceTest {
  private static final String PROSE =
      "The ferry leaves the north quay every morning and returns before the tide turns.";

  private static Outcome on(String body) {
    return Outcome.criterion("1.3.2", body.replace("PROSE", PROSE));
  }

  @Test
  void boxesWhoseOrderMattersFailWhenCssReordersThem() {
    on("""
    <style>div { display:flex; flex-direction:column }</style>
    <div id=steps><p style='order:2'>Step 2: Pay<p style='order:1'>Step 1: Choose<p style='order:3'>Step 3: Board</div>
    <div id=headed style='flex-direction:column-reverse'><p>PROSE</p><h2>Mornings</h2></div>
    <div id=words style='position:relative;height:30px'>
      <span style='position:absolute;left:140px'>feed gulls.</span>
      <span style='position:absolute;left:0'>Please</span>
      <span style='position:absolute;left:70px'>do not</span>
    </div>
    """)
        .fails("#steps", "#headed", "#words");
  }

  @Test
  void columnsThatAreReadAcrossFail() {
    on("""
    <table><tr><td id=title><b>Summer</b><td><b>Winter</b><tr><td>PROSE<td>PROSE</table>
    <hr><table><tr><td id=label>Name<td>Town<tr><td><input><td><input></table>
    """)
        .fails("#title", "#label");
  }

  @Test
  void rowsThatAreReadDownFail() {
    on("""
    <div style='display:flex;gap:20px'>
      <div><p id=name>Leaves:<p>Returns:</div><div><p>Nine<p>Five</div>
    </div>
    """)
        .fails("#name");
  }

  @Test
  void wordsAndColumnsShapedWithBlanksFail() {
    on("""
    <h1 id=word>W E L C O M E</h1>
    <pre id=columns>
    Day       Out      Back
    Monday    9:00     17:00
    Friday    8:30     18:15
    </pre>
    """)
        .fails("#word", "#columns");
  }

  @Test
  void harmlessDifferencesOfOrderPass() {
    on("""
    <div style='display:flex'><main>PROSE</main><aside style='order:-1'>PROSE</aside></div>
    <div style='columns:2'><p>PROSE<p>PROSE<p>PROSE<p>PROSE</div>
    <table><tr><th>Summer<th>Winter<tr><td>PROSE<td>PROSE</table>
    <p>A B C D E F G H</p>
    <pre><code>a    1
    b    2
    c    3</code></pre>
    """)
        .isClean()
        .passes("body");
  }

  @Test
  void swappedPassagesAreLeftToJudgement() {
    on("""
    <div id=pair style='display:flex;flex-direction:column-reverse'><div>PROSE</div><div>PROSE</div></div>
    """)
        .asks("#pair");
  }

  @Test
  void aShortTextReadAfterItsNeighbourIsAskedAbout() {
    on("<div id=card style='display:grid'><h2>Uusi laiva</h2><p style='order:-1'>3.5.</p></div>")
        .asks("#card")
        .by("swapped-pairs");
  }

  @Test
  void initialsSpacedIdeographsAndOverriddenDirectionAreAskedAbout() {
    on("<p id=days>M T W T F S S<p id=city>東　京<p><bdo id=back dir=rtl>yrref</bdo>")
        .asks("#days", "#city", "#back")
        .by("spaced-letters", "overridden-direction");
  }

  @Test
  void aSinglePieceOfTextHasNoSequence() {
    on("<p>Closed for the winter.</p>").doesNotApply();
  }

  @Test
  void aLayoutTableShowsWhereEachCellEnds() {
    Outcome outcome =
        on(
            """
            <table id=grid><tr><td>PROSE PROSE PROSE Write to:<td><table><tr><td>Closed on Sundays</table>
            <tr><td colspan=2>1 Pier Road</table>
            """);
    outcome.asks("#grid");
    assertThat(outcome.observation().items().get(0).facts().get("reading_order"))
        .asString()
        .endsWith("Write to:, Closed on Sundays, 1 Pier Road]");
  }

  @Test
  void sentencesThatRunDownTheColumnsOfATableFail() {
    on("""
    <table><tr><td id=first>The morning boat takes cars and<td>The evening boat takes only those who
    <tr><td>lorries of any length.<td>travel on foot.</table>
    """)
        .fails("#first");
  }

  @Test
  void shortSentencesAreParagraphsButTheLinesOfACardAreNot() {
    on("""
    <style>div { display:flex; flex-direction:column }</style>
    <div id=knot><p style='order:2'>Pasa el cabo.<p style='order:1'>Haz un lazo.<p style='order:3'>Tira con fuerza.</div>
    <div><p style='order:2'>Cabo de amarre<p style='order:1'>Oferta<p style='order:3'>Envío en dos días.</div>
    """)
        .fails("#knot")
        .by("reordered", "swapped-pairs");
  }
}
