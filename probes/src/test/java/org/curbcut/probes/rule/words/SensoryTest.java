package org.curbcut.probes.rule.words;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class SensoryTest {
  private static Outcome page(String body) {
    return Outcome.criterion("1.3.3", body);
  }

  @Test
  void instructionsThatNameNothingFail() {
    page("""
    <p id=shape>Press the round button to go on.
    <p id=size>Click the larger button when you are done.
    <p id=position>Pick a topic from the box on the left.
    <p id=side>Use the right-hand column for returns.
    <p id=figure>Click the triangle to begin.
    <p id=sound>Start typing after the beep.</p>
    <button>Alpha</button><button>Save</button>
    """)
        .fails("#shape", "#size", "#position", "#side", "#figure", "#sound");
  }

  @Test
  void instructionsThatAlsoGiveANamePass() {
    page("""
    <p id=label>Press the green Save button at the top right.
    <p id=heading>Use the Routes list on the left.</p><h2>Routes</h2>
    <button>Alpha</button><button>Save</button>
    """)
        .isClean()
        .passes("#label", "#heading");
  }

  @Test
  void doubtfulInstructionsAndSymbolsAreLeftToJudgement() {
    page("""
    <p id=chance>Press the round button to save your work.
    <p id=device>Press the square button on the remote.
    <p id=marked>Sailings marked with a triangle are full.</p>
    <table><tr><th>Monday<td id=symbol>▲<td><span role=img aria-label=Free>○</span></table>
    <button>Alpha</button><button>Save</button>
    """)
        .asks("#chance", "#device", "#marked", "#symbol");
  }

  @Test
  void anotherLanguageIsLeftToJudgement() {
    page("""
    <script>document.documentElement.lang = "de"</script>
    <p id=text>Drücken Sie den runden Knopf.
    """)
        .asks("#text");
  }

  @Test
  void ordinaryUsesOfTheWordsAreNotSubject() {
    page("""
    <p>Choose the right option for you, and fill in the form below. You have the right to object.
    <p>Use the left arrow key to go back. Book a round trip from the town square. All rights reserved.
    </p>
    <button>Alpha</button><button>Save</button>
    """)
        .doesNotApply();
  }
}
