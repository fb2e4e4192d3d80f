package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.words.Questions.factsOf;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class SensoryTest {
  private static Outcome page(String body) {
    return Outcome.criterion("1.3.3", body);
  }

  @Test
  void allSentencesMakeOneQuestionWhateverTheirWords() {
    Outcome outcome =
        page(
"""
<h1>Ferries</h1><p id=first>Nudge the lozenge to carry on.
<p lang=fi>Paina pyöreää painiketta.<p lang=ja>右の丸いボタンを押してください。</p>
<img src=a.png alt="Follow the wavy line"><pre>rm the old file</pre>
""");
    outcome.asks("#first").by("instruction");
    assertThat(factsOf(outcome, "instruction"))
        .contains("lozenge", "pyöreää", "丸い", "wavy")
        .doesNotContain("old file", "Ferries");
  }

  @Test
  void aLikelyInstructionComesFirstWithTheControlsNearIt() {
    Outcome outcome =
        page(
"""
<p>Boats leave every hour.<p id=likely>Press the olive button to go on.</p>
<button>Alpha</button><button>Beta</button>
""");
    outcome.asks("#likely");
    assertThat(factsOf(outcome, "instruction"))
        .containsSubsequence("olive", "Boats")
        .contains("button 'Beta'");
  }

  @Test
  void aLongTextGoesOnInFurtherQuestions() {
    Outcome outcome =
        page(
            IntStream.range(0, 200)
                .mapToObj("<p>Boat %d calls at every one of the islands."::formatted)
                .collect(Collectors.joining()));
    assertThat(factsOf(outcome, "instruction")).hasLineCount(2).contains("Boat 0 ", "Boat 199 ");
  }

  @Test
  void aSymbolWithNoNameIsAQuestion() {
    page(
"""
<table><tr><th>Monday<td id=symbol>▲<td><span role=img aria-label=Free>○</span></table>
""")
        .asks("#symbol")
        .by("symbol");
  }

  @Test
  void aPageWithoutASentenceIsNotSubject() {
    page(
"""
<h1>Island ferries</h1><button>Save</button>
""")
        .doesNotApply();
  }

  @Test
  void aRevealedSentenceIsAskedAbout() {
    page(
"""
<button onclick="panel.hidden = !panel.hidden">Open</button><div id=panel hidden><p id=late>Now pull the striped handle.</p></div>
""")
        .asks("#late")
        .in("After clicking \"Open\"");
  }
}
