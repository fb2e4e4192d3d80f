package org.curbcut.probes.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.Outcome.criterion;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class MissingFilesTest {
  private static final String FAINT = "<p id=faint style='color:#ccc'>Boats leave hourly.</p>";
  private static final String MOUSE_ONLY =
      "<div id=more style='cursor:pointer' onclick='this.append(\" and more\")'>More</div>";

  private static String sheet(String address) {
    return "<link rel=stylesheet href='" + address + "'>";
  }

  private static String gapOf(Outcome outcome) {
    return outcome.observation().gap();
  }

  @Test
  void theSitesOwnSheetCouldExplainAResultEitherWay() {
    assertThat(gapOf(criterion("1.4.3", sheet("site.css") + FAINT).asks("#faint")))
        .contains("style sheet");
    assertThat(gapOf(criterion("1.4.3", sheet("site.css") + "<p>Black</p>").asks()))
        .contains("style sheet");
  }

  @Test
  void aMissingSheetDoesNotExcuseMarkup() {
    criterion("1.1.1", sheet("site.css") + "<input id=go type=image src=go.png>").fails("#go");
  }

  @Test
  void aSheetOfFontsChangesNothing() {
    String page =
        sheet("https://fonts.test/css?family=Fira+Sans:400")
            + "<style>body { font-family: 'Fira Sans', serif }</style>";
    criterion("1.4.3", page + FAINT).fails("#faint");
    criterion("1.4.3", page + "<p>Black</p>").isClean();
  }

  @Test
  void aLibrarysSheetExplainsOnlyWhatNoOtherSheetStyles() {
    criterion(
            "1.4.3",
            sheet("https://library.test/all.css")
                + """
                <style>.note { color: #ccc }</style><p id=note class=note>Ours</p>
                <div class=bg-dark><p style='color:#eee'>Theirs</p></div>
                """)
        .fails("#note");
  }

  @Test
  void theSitesOwnScriptCouldHoldTheMissingHandler() {
    Outcome outcome = criterion("2.1.1", "<script src=keys.js></script>" + MOUSE_ONLY);
    assertThat(gapOf(outcome.asks("#more"))).contains("script");
  }

  @Test
  void anotherSitesScriptMattersOnlyIfThePageNeedsIt() {
    String script = "<script src='https://library.test/all.js'></script>";
    assertThat(gapOf(criterion("2.1.1", script + MOUSE_ONLY).fails("#more"))).isNull();
    criterion("2.1.1", script + "<script>library.start()</script>" + MOUSE_ONLY).asks("#more");
    assertThat(gapOf(criterion("2.1.2", script + "<button>Open</button>"))).contains("script");
  }
}
