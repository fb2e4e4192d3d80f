package org.curbcut.probes.rule.name;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.List;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class NameProbeTest {
  @Test
  void namelessControlsAndFramesFail() {
    Observation seen =
        probe(
            """
            <button id="button"></button>
            <a id="link" href="/"><svg width="9" height="9"></svg></a>
            Harbour <input id="field">
            <select id="choice"><option>Oban</select>
            <div id="custom" role="textbox" contenteditable aria-labelledby="absent"></div>
            <iframe id="frame" srcdoc="<p>Tides"></iframe>
            """);
    assertThat(selectors(seen, VIOLATION))
        .containsExactlyInAnyOrder("#button", "#link", "#field", "#choice", "#custom", "#frame");
  }

  @Test
  void namedNativeControlsPass() {
    Observation seen =
        probe(
            """
            <button id="button" aria-label="Close"></button>
            <label>Harbour <input id="field"></label>
            <label>Day <input id="day" type="date"></label>
            <select id="choice" title="Port"><option></option><option>Oban</select>
            <input id="submit" type="submit">
            <details><summary id="more">More</summary></details>
            <iframe id="frame" title="Tides" srcdoc="<p>Tides"></iframe>
            <button hidden></button>
            """);
    assertThat(seen.items()).allMatch(item -> item.kind() == PASS);
    assertThat(selectors(seen, PASS))
        .containsExactlyInAnyOrder(
            "#button", "#field", "#day", "#choice", "#submit", "#more", "#frame");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void aRoleNeedsItsStateUnlessTheElementSuppliesIt() {
    Observation seen =
        probe(
            """
            <div id="box" role="checkbox" tabindex="0">Cabin</div>
            <div id="slider" role="slider" tabindex="0" aria-label="Volume">-</div>
            <input id="native" type="checkbox" role="switch" aria-label="Meals">
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactlyInAnyOrder("#box", "#slider");
    assertThat(selectors(seen, PASS)).containsExactly("#native");
  }

  @Test
  void focusMustNotRestInsideHiddenContent() {
    Observation seen =
        probe(
            """
            <button id="first">First</button>
            <div aria-hidden="true">
              <a id="ghost" href="/">Offers</a>
              <a href="/" tabindex="-1">Offers</a>
              <button disabled>Book</button>
              <span id="guard" tabindex="0" onfocus="first.focus()"></span>
            </div>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactly("#ghost");
    assertThat(selectors(seen, PASS)).contains("#guard");
  }

  @Test
  void scriptedControlsNeedARoleButDelegatingContainersDoNot() {
    Observation seen =
        probe(
            """
            <div id="fake" tabindex="0" style="cursor:pointer">Book</div>
            <span id="maybe">Timetable</span>
            <ul id="list"><li><button>One</button><li><button>Two</button></ul>
            <button><span id="inner">Three</span></button>
            <script>
              for (const each of [fake, maybe, list, inner, document.body]) {
                each.addEventListener("click", () => document.body.append("Done"));
              }
            </script>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactly("#fake");
    assertThat(selectors(seen, CANDIDATE)).containsExactly("#maybe");
  }

  @Test
  void aToggleMustExposeWhatActivationDoes() {
    Observation seen =
        probe(
            """
            <style>.on { background: green }</style>
            <button id="stale" aria-expanded="false" aria-controls="a"
              onclick="a.hidden = !a.hidden">Fares</button><p id="a" hidden>Ten</p>
            <button id="true" aria-expanded="false" aria-controls="b"
              onclick="b.hidden = !b.hidden; this.ariaExpanded = !b.hidden">Times</button>
            <p id="b" hidden>Noon</p>
            <div id="box" role="checkbox" aria-checked="false" tabindex="0"
              onclick="this.classList.toggle('on')">Cabin</div>
            <div id="late" role="switch" aria-checked="false" tabindex="0"
              onclick="setTimeout(() => this.ariaChecked = true)">Meals</div>
            <button id="mute" onclick="c.hidden = !c.hidden">Ports</button><p id="c" hidden>Oban</p>
            <button id="leaves" aria-pressed="false" onclick="location = '/away'">Go</button>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactlyInAnyOrder("#stale", "#box", "#mute");
    assertThat(selectors(seen, CANDIDATE)).containsExactly("#leaves");
    assertThat(selectors(seen, PASS)).containsExactlyInAnyOrder("#true", "#late");
  }

  @Test
  void seesIntoFramesAndShadowRoots() {
    Observation seen =
        probe(
            """
            <iframe title="Inner" srcdoc="<input>"></iframe>
            <div><template shadowrootmode="open"><button></button></template></div>
            """);
    assertThat(selectors(seen, VIOLATION)).hasSize(2).allMatch(path -> path.contains(">>>"));
  }

  @Test
  void anIconFontIsNoNameAndABareSymbolIsDoubtful() {
    Observation seen =
        probe(
            """
            <button id="glyph">&#xe901;</button>
            <button id="cross">&times;</button>
            <button id="named" aria-label="Close">&times;</button>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactly("#glyph");
    assertThat(selectors(seen, CANDIDATE)).containsExactly("#cross");
  }

  @Test
  void framesThatShareANameAndDifferAreAskedAboutOnce() {
    Observation seen =
        probe(
            """
            <iframe id="tides" title="Table" srcdoc="Tides"></iframe>
            <iframe id="fares" title="Table" srcdoc="Fares"></iframe>
            <iframe title="Map" srcdoc="Oban"></iframe>
            <iframe title="Map" srcdoc="<p>Oban"></iframe>
            <iframe id="boats" title="Advert" srcdoc="Boats"></iframe>
            <iframe id="coats" title="Advert" srcdoc="Coats"></iframe>
            """);
    new Outcome(seen).asks("#tides", "#boats").by("frame-namesakes");
    assertThat(seen.items(CANDIDATE).get(0).facts().toString()).contains("#fares", "Fares");
  }

  @Test
  void controlsAreFoundBehindDelegationAndTriedAfterAnotherRemovedThem() {
    Observation seen =
        probe(
            """
            <main id="app">
              <div id="card" style="cursor:pointer"><b>Book</b></div>
              <button id="next">Next</button>
              <button id="bold" aria-pressed="false">Bold</button>
            </main>
            <script>
              app.addEventListener("click", ({ target }) => {
                if (target.id === "next") app.replaceChildren("Step two");
                if (target.id === "bold") target.style.color = target.style.color ? "" : "red";
              });
            </script>
            """);
    assertThat(selectors(seen, CANDIDATE)).containsExactly("#card");
    assertThat(selectors(seen, VIOLATION)).containsExactly("#bold");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void aMouseOnlyControlFailsUnlessARealOneOffersTheSame() {
    Observation seen =
        probe(
            """
            <style>span { cursor: pointer }</style>
            <p><span id="book" onclick="out.append('Booked')">Book</span>
            <p><span id="warn" onclick="alert('Full')">Check seats</span>
            <p><span id="twin" onclick="out.append('Sent')">Send</span> <button>Send</button>
            <p><span id="relay" onclick="box.click(); out.append('Ticked')">Add a cabin</span>
              <input id="box" type="checkbox" aria-label="Cabin">
            <p id="out">
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactlyInAnyOrder("#book", "#warn");
    assertThat(selectors(seen, CANDIDATE)).containsExactlyInAnyOrder("#twin", "#relay");
  }

  @Test
  void aChoiceThatOnlyALookShowsFailsButANameThatChangesPasses() {
    Observation seen =
        probe(
            """
            <style>.gewaehlt { background: gold }</style>
            <p><button id="day" class="gewaehlt">Day</button>
            <button id="week" onclick="day.className = ''; this.className = 'gewaehlt'">Week</button>
            <p><button id="more" onclick="rest.hidden = !rest.hidden;
              this.textContent = rest.hidden ? 'Show more' : 'Show less'">Show more</button>
            <p id="rest" hidden>Oban
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactly("#week");
    assertThat(selectors(seen, PASS)).contains("#more");
  }

  private static Observation probe(String body) {
    return Outcome.of("probe_names", body).observation();
  }

  private static List<String> selectors(Observation seen, Item.Kind kind) {
    return seen.items(kind).stream().map(item -> item.element().selector()).toList();
  }

  @Test
  void aSliderMustReportTheValueThatKeysGiveIt() {
    Observation seen =
        probe(
            """
            <p id=stale role=slider aria-label=Seats aria-valuenow=2 tabindex=0
              onkeydown="textContent++">2</p>
            <p id=fresh role=slider aria-label=Bikes aria-valuenow=2 tabindex=0
              onkeydown="ariaValueNow = ++textContent">2</p>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactly("#stale");
  }

  @Test
  void aButtonThatTurnsAPageHasNoStateToExpose() {
    Outcome.criterion(
            "4.1.2",
            """
            <button onclick="days.innerHTML = '<button>1</button>'.repeat(++month % 2 ? 30 : 31)">Later</button>
            <div id=days></div><script>let month = 0; days.innerHTML = '<button>1</button>'.repeat(31)</script>
            """)
        .fails();
  }

  @Test
  void aButtonThatSendsARequestIsNoCertainDisclosure() {
    Outcome.criterion(
            "4.1.2",
            """
            <button id=run onclick="fetch('/run'); out.hidden = !out.hidden">Run</button>
            <div id=out hidden><button>Copy</button></div>
            """)
        .asks("#run");
  }
}
