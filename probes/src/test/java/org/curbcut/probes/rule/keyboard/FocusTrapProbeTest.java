package org.curbcut.probes.rule.keyboard;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class FocusTrapProbeTest {
  private static Outcome probe(String body) {
    return Outcome.of("probe_focus_traps", body);
  }

  @Test
  void nativeWidgetsFramesAndShadowRootsAreNoTrap() {
    probe(
            """
            <a id="first" href="/a" tabindex="2">Timetable</a>
            <input type="radio" name="fare" checked><input type="radio" name="fare">
            <input id="when" type="datetime-local"><audio controls></audio>
            <iframe srcdoc="<button id='framed'>Map</button>"></iframe>
            <iframe srcdoc="<p>Only text</p>"></iframe>
            <div><template shadowrootmode="open"><button id="shaded">Zoom</button></template></div>
            <div><template shadowrootmode="closed"><input><input><input></template></div>
            <a href="/b" onfocus="this.blur()">Fares</a>
            <button id="last">Search</button>
            """)
        .isClean()
        .passes("#first", "#when", "#framed", "#shaded", "#last");
  }

  @Test
  void aPageWithoutStopsIsNoTrap() {
    probe("<p>Closed today.</p>").isClean();
  }

  @Test
  void aFieldThatSwallowsTabIsATrap() {
    probe(
            """
            <a href="/a">Back</a>
            <textarea id="notes" onkeydown="if (event.key === 'Tab') event.preventDefault()"></textarea>
            <a id="next" href="/b">Next</a>
            """)
        .fails("#notes")
        .passes("#next");
  }

  @Test
  void trapsThatRefocusOnATimerAreFoundEvenBetweenOthers() {
    probe(
            """
            <a href="/">Home</a><input id="a"><a href="/a">Help</a><input id="b">
            <a href="/b">Terms</a><input id="c"><a href="/c">Next</a>
            <script>
              for (const field of document.querySelectorAll('input'))
                field.addEventListener('blur', () => setTimeout(() => field.focus(), 400));
            </script>
            """)
        .fails("#a", "#b", "#c");
  }

  @Test
  void focusThatIsFetchedBackFromTheBrowserNeedsJudgement() {
    probe("<input id='a' onblur='setTimeout(() => this.focus())'><a href='/a'>Next</a>").asks("#a");
    probe("<input id='a' onblur='this.focus()'><a href='/a'>Next</a>").fails("#a");
  }

  @Test
  void loopsAtBothEndsCutOffWhatLiesBetween() {
    String held = "<input id='%s' onblur='setTimeout(() => this.focus())'>";
    probe(held.formatted("a") + "<a href='/a'>Help</a>" + held.formatted("b")).fails("#a", "#b");
  }

  @Test
  void findsTrapsInsideFramesAndShadowRoots() {
    probe(
            """
            <a href="/a">Back</a>
            <iframe srcdoc="<input id='framed' onkeydown='return false'>"></iframe>
            <input id="middle" onkeydown="return false">
            <div><template shadowrootmode="open">
              <input id="shaded" onkeydown="return false"></template></div>
            """)
        .fails("#framed", "#middle", "#shaded");
  }

  @Test
  void aLoopThatShiftTabLeavesIsNoTrap() {
    probe(
            """
            <a href="/a">Back</a>
            <input id="code" onkeydown="return event.key !== 'Tab' || event.shiftKey">
            <a href="/b">Next</a>
            """)
        .isClean()
        .passes("#code");
  }

  @Test
  void anEditorThatEscapeReleasesIsNoTrap() {
    probe(
            """
            <textarea id="code"></textarea><a href="/b">Next</a>
            <script>
              let released = false;
              code.onkeydown = (e) => {
                if (e.key === 'Tab' && !released) e.preventDefault();
                released = e.key === 'Escape';
              };
            </script>
            """)
        .isClean();
  }

  private static String editor(String advice) {
    return """
    <p>%s</p><a href="/a">Back</a><textarea id="code"></textarea><a id="next" href="/b">Next</a>
    <script>
      code.onkeydown = (e) => {
        if (e.key === 'Tab') e.preventDefault();
        if (e.altKey && e.key === 'q') next.focus();
      };
    </script>
    """
        .formatted(advice);
  }

  @Test
  void anUnusualKeyCountsOnlyIfThePageNamesIt() {
    probe(editor("Leave the editor with <kbd>Alt</kbd> + <kbd>Q</kbd>.")).isClean();
    probe(editor("Write your query.")).fails("#code");
    probe(editor("Leave the editor with Alt+W.")).fails("#code");
  }

  private static String dialog(String content, String script) {
    return """
    <a href="/a">Home</a><button id="opener">Subscribe</button><a href="/b">About</a>
    <div id="box" role="dialog" aria-modal="true" hidden>%s</div>
    <script>
      const shut = () => { box.hidden = true; document.getElementById('opener').focus(); };
      const stops = [...box.querySelectorAll('a, button, input')];
      document.getElementById('opener').onclick = () =>
        setTimeout(() => { box.hidden = false; stops[0].focus(); }, 200);
      box.addEventListener('keydown', (e) => {
        if (e.key !== 'Tab') return;
        e.preventDefault();
        stops.at((stops.indexOf(e.target) + (e.shiftKey ? -1 : 1)) %% stops.length).focus();
      });
      %s
    </script>
    """
        .formatted(content, script);
  }

  @Test
  void aDialogThatOnlyAPointerClosesIsATrap() {
    probe(
            dialog(
                "<a id='plans' href='/p'>Plans</a><button>Like</button><b onclick='shut()'>x</b>",
                ""))
        .fails("#plans");
  }

  @Test
  void aDialogThatEscapeOrAButtonClosesIsNoTrap() {
    String link = "<a id='plans' href='/p'>Plans</a>";
    probe(dialog(link, "box.onkeyup = (e) => e.key === 'Escape' && shut();"))
        .isClean()
        .passes("#plans");
    probe(dialog(link + "<button onclick='shut()'>Later</button>", "")).isClean().passes("#plans");
  }

  @Test
  void aDialogThatMayLetGoOnceFilledInNeedsJudgement() {
    probe(dialog("<input id='mail' type='email'><button>Send</button>", "")).asks("#mail");
  }

  @Test
  void aNativeModalIsNoTrapAndDoesNotHideOneBehindIt() {
    probe(
            """
            <a href="/a">Home</a><input id="behind" onkeydown="return false">
            <dialog><form method="dialog"><button id="agree">Agree</button></form></dialog>
            <script>document.querySelector('dialog').showModal()</script>
            """)
        .fails("#behind")
        .passes("#agree");
  }

  @Test
  void walksTwoHundredStopsToTheEnd() {
    probe("<a href='/a'>Stop</a> ".repeat(199) + "<button id='last'>End</button>")
        .isClean()
        .passes("#last");
  }

  @Test
  void aPageThatGrowsWithoutEndLeavesAGap() {
    Outcome outcome =
        probe(
            """
            <a href="/a">More</a>
            <script>
              addEventListener('focusin', (e) => e.target.after(e.target.cloneNode(true)));
            </script>
            """);
    assertThat(outcome.fails().observation().gap()).contains("Tab");
  }

  @Test
  void aTrapIsFoundAmongManyStopsLikeIt() {
    String links = "<a href='/a'>Stop</a> ".repeat(20);
    probe(links + "<a id='odd' href='/b' onkeydown='return false'>Stop</a>" + links).fails("#odd");
  }

  @Test
  void aTrapInADialogThatAnotherOpensIsFound() {
    probe(
            """
            <button onclick="first.showModal()">Account</button>
            <dialog id="first"><button onclick="second.showModal()">Terms</button></dialog>
            <dialog id="second"><a id="held" href="#" onkeydown="return false">Read</a></dialog>
            """)
        .fails("#held")
        .in("After clicking \"Account\", then clicking \"Terms\"");
  }
}
