package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.words.Questions.factsOf;

import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class HeadingsAndLabelsTest {
  private static Outcome page(String body) {
    return Outcome.criterion("2.4.6", body);
  }

  @Test
  void anEmptyHeadingFails() {
    page(
"""
<h2 id=empty></h2><p>The ferry leaves every hour.
""")
        .fails("#empty")
        .by("empty-heading");
  }

  @Test
  void whatATemplateLeftFails() {
    page(
"""
<h2 id=lorem>Lorem ipsum dolor</h2><p>The ferry leaves every hour.
<h2 id=unfilled>{{ section.name }}</h2><label>Feld 2 <input id=numbered></label>
""")
        .fails("#lorem", "#unfilled", "#numbered")
        .by("placeholder");
  }

  @Test
  void headingsMakeOneQuestionWithTheStartOfEachSection() {
    Outcome outcome =
        page(
"""
<h1 id=first>Ferry times</h1><p>The ferry has a café that sells soup.
<h2><img src=a.png alt=Parcheggio></h2><p>I cani viaggiano gratis.
<h2>Field 1</h2><p>Tents only.
""");
    outcome.asks("#first").by("heading");
    assertThat(factsOf(outcome, "heading"))
        .containsSubsequence(
            "h1 'Ferry times' over: The ferry has a café",
            "h2 'Parcheggio' over: I cani",
            "h2 'Field 1' over: Tents only.");
  }

  @Test
  void labelsMakeOneQuestionWithWhatTheirFieldsTake() {
    Outcome outcome =
        page(
"""
<fieldset><legend>Andata</legend><label>Info <input id=first type=date></label></fieldset>
<h2 style="position:absolute;left:-999px">Owner</h2><label>Name <input name=owner></label>
<label>Country <select><option>Noon<option>Dusk</select></label><button>Go</button><button>Go</button>
""");
    outcome.fails();
    assertThat(factsOf(outcome, "label"))
        .contains(
            "'Info' type=date under 'Andata'",
            "name=owner under hidden 'Owner'",
            "offers Noon, Dusk",
            "button 'Go' ×2");
  }

  @Test
  void aTitleWithoutMarkupIsReadWithTheTextInItsOwnColumn() {
    Outcome outcome =
        page(
"""
<table style="width:600px"><tr><td><b>Wet feet</b><td><b>Wheels</b>
<tr><td>The ferry leaves the north pier every hour.<td>Bicycles travel free on weekdays and Sundays.</table>
""");
    assertThat(factsOf(outcome.fails(), "heading"))
        .contains("unmarked 'Wet feet' over: The ferry", "unmarked 'Wheels' over: Bicycles");
  }

  @Test
  void columnHeadingsAreListed() {
    Outcome outcome =
        page(
"""
<table id=fares><tr><th>Trip<th>OW<th><abbr title=Return>RTN</abbr><tr><td>Island<td>4<td>7</table>
""");
    assertThat(factsOf(outcome.asks("#fares"), "heading"))
        .contains("columns 'Trip | OW | RTN' (Return) over: Island | 4 | 7");
  }

  @Test
  void aPageWithoutHeadingsOrLabelsNeedsNone() {
    page(
"""
<p>The ferry leaves the north pier every hour.
""")
        .doesNotApply();
  }

  @Test
  void aRevealedHeadingIsChecked() {
    page(
"""
<button onclick="panel.hidden = !panel.hidden">Open</button><div id=panel hidden><h2 id=late>Title goes here</h2><p>Boats leave at noon.</p></div>
""")
        .fails("#late")
        .in(PageState.RESTING.describe(), "After clicking \"Open\"");
  }

  @Test
  void aPageWhoseOnlyTitlesStandOverAFewWordsIsAskedAbout() {
    Outcome.criterion("2.4.6", "<div id=title><b>Diverses</b></div><div>Mo bis Fr</div>")
        .asks("#title")
        .by("heading");
    Outcome.criterion("2.4.6", "<div>Hafenamt</div><div>Mo bis Fr</div>").doesNotApply();
  }
}
