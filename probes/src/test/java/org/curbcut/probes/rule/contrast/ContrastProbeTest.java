package org.curbcut.probes.rule.contrast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.List;
import org.curbcut.browser.Tab;
import org.curbcut.browser.TestPages;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.explore.text.TextColourProcedure;
import org.curbcut.probes.tool.TestInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContrastProbeTest {
  @Test
  void thinTextIsMeasuredExactlyOnBothSidesOfEachThreshold() {
    Observation seen =
        probe(
            """
            <p id="under" style="color:#777;font:11px serif">Tide tables</p>
            <p id="over" style="color:#767676;font:11px serif">Tide tables</p>
            <p id="large" style="color:#949494;font-size:24px">Tide tables</p>
            <p id="bold" style="color:#949494;font:bold 14pt serif">Tide tables</p>
            <p id="faint" style="color:#959595;font-size:24px">Tide tables</p>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactlyInAnyOrder("#under", "#faint");
    assertThat(selectors(seen, PASS)).containsExactlyInAnyOrder("#over", "#large", "#bold");
    assertThat(seen.items(VIOLATION).get(0).facts())
        .containsEntry("foreground", "#777777")
        .containsEntry("background", "#ffffff");
    assertThat(seen.items(VIOLATION).get(0).message()).contains("4.47:1");
  }

  @Test
  void underlinesArrowsAndEllipsesDoNotChangeWhatIsBehindText() {
    Observation seen =
        probe(
            """
            <style>
              * { --line: linear-gradient(#000, #000) }
              a { background: var(--line) 0 100% / 0 2px no-repeat,
                  var(--line) 0 100% / 100% 1px no-repeat }
              select { appearance: none; padding-right: 30px; background: #fff no-repeat
                  url("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>")
                  right 8px center / 16px 12px }
              div { width: 60px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis;
                  background: #fff }
            </style>
            <a id="lined" href="/tides" style="color:#222">Tide tables</a>
            <a id="faint" href="/tides" style="color:#aaa">Tide tables</a>
            <a id="filled" href="/tides" style="color:#222;background-size:100% 100%">Tides</a>
            <a id="tiled" href="/tides" style="color:#222;background-repeat:repeat">Tides</a>
            <select id="choice" style="color:#aaa"><option>Oban</select>
            <div id="cut" style="color:#aaa">Tide tables for the week</div>
            """);
    assertThat(selectors(seen, VIOLATION))
        .containsExactlyInAnyOrder("#faint", "#filled", "#tiled", "#choice", "#cut");
    assertThat(selectors(seen, PASS)).containsExactly("#lined");
  }

  @Test
  void paintingThatComputedColoursMissCanFailText() {
    Observation seen =
        probe(
            """
            <style>
              #made::before { content: "Sold out"; color: #bbb }
              #hint::placeholder { color: #bbb }
            </style>
            <div style="opacity:.3"><p id="opacity">Tide tables</p></div>
            <p id="alpha" style="color:rgb(0 0 0 / 30%)">Tide tables</p>
            <p id="filter" style="filter:contrast(.2);background:#fff">Tide tables</p>
            <p id="gradient" style="width:12em;background:linear-gradient(90deg,#fff,#000 50%)">
              Tide tables for the week</p>
            <p id="clipped" style="background:linear-gradient(#ccc,#ddd) text;color:transparent">
              Tide tables</p>
            <p id="fill" style="-webkit-text-fill-color:#ccc">Tide tables</p>
            <p id="made"></p>
            <input id="hint" placeholder="Harbour name">
            <input id="typed" value="Oban" style="color:#bbb">
            <select id="choice" style="color:#bbb"><option>Oban</select>
            <svg width="200" height="30"><text id="drawn" y="20" fill="#bbb">Tides</text></svg>
            """);
    assertThat(selectors(seen, VIOLATION))
        .containsExactlyInAnyOrder(
            "#opacity",
            "#alpha",
            "#filter",
            "#gradient",
            "#clipped",
            "#fill",
            "#made",
            "#hint",
            "#typed",
            "#choice",
            "#drawn");
  }

  @Test
  void paintingThatComputedColoursMissCanPassText() {
    Observation seen =
        probe(
            """
            <style>#icon::before { content: "\\2605"; color: #ddd } * { transition: all 5s }</style>
            <div style="position:relative">
              <div style="position:absolute;inset:0;background:#000"></div>
              <p id="layered" style="position:relative;color:#fff">Tide tables</p>
            </div>
            <p id="gradient" style="color:#fff;background:linear-gradient(#003,#500)">Tides</p>
            <p id="inverted" style="color:#eee;filter:invert(1)">Tide tables</p>
            <p id="alpha" style="color:rgb(0 0 0 / 60%)">Tide tables</p>
            <p id="icon">Favourites &#x1F600;&#x1F600;</p>
            <a id="link" href="/" style="text-decoration-color:#eee">Tide tables</a>
            <input id="hint" placeholder="Harbour name">
            """);
    assertThat(seen.items()).allMatch(item -> item.kind() == PASS);
    assertThat(selectors(seen, PASS))
        .contains("#layered", "#gradient", "#inverted", "#alpha", "#icon", "#link", "#hint");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void exemptTextNeverFails() {
    Observation seen =
        probe(
            """
            <body style="color:#ccc">
            <button disabled>Send</button>
            <div role="button" aria-disabled="true">Send</div>
            <label>Berth <input disabled></label>
            <p>* * *</p>
            <p style="position:absolute;left:-999em">Skip</p>
            <p style="position:absolute;width:1px;height:1px;overflow:hidden">Skip</p>
            <p style="opacity:0">Later</p>
            <p style="color:transparent">Later</p>
            <details><summary style="color:#000">More</summary>Later</details>
            <a id="brand" class="site-logo" href="/" style="color:inherit">Ferryco</a>
            <p id="outlined" style="-webkit-text-stroke:1px #000;font-size:40px">Sale</p>
            """);
    assertThat(selectors(seen, VIOLATION)).isEmpty();
    assertThat(selectors(seen, CANDIDATE)).containsExactlyInAnyOrder("#brand", "#outlined");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void reachesTextFarDownInScrollersFramesAndShadowRoots() {
    Observation seen =
        probe(
            """
            <div style="height:60px;overflow:auto"><div style="height:900px"></div>
              <p id="scrolled" style="color:#bbb">Tide tables</p></div>
            <div><template shadowrootmode="open"><p style="color:#bbb">Tides</p></template></div>
            <div style="height:9000px"></div>
            <iframe title="Inner" srcdoc="<p style='color:#bbb'>Tide tables</p>"></iframe>
            <p id="last" style="color:#bbb">Tide tables</p>
            """);
    assertThat(selectors(seen, VIOLATION)).hasSize(4).contains("#scrolled", "#last");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void textDimmedByADialogsBackdropIsNotBlamed() {
    Observation seen =
        probe(
            """
            <p id="behind">Tide tables</p>
            <div style="position:fixed;inset:0;background:rgb(0 0 0 / 80%)">
              <p id="front" style="margin:200px;background:#fff">Cookies?</p></div>
            """);
    assertThat(selectors(seen, PASS)).containsExactlyInAnyOrder("#behind", "#front");
  }

  @Test
  void imagesThatMayHoldTextAreCandidatesUnlessFlat() {
    Observation seen =
        probe(
            """
            <canvas id="words" width="200" height="50"></canvas>
            <canvas id="flat" width="200" height="50" style="background:#cde"></canvas>
            <script>
              const pen = words.getContext("2d");
              pen.font = "bold 30px sans-serif";
              pen.fillStyle = "#aaa";
              pen.fillText("Half price", 5, 35);
            </script>
            """);
    assertThat(selectors(seen, CANDIDATE)).containsExactly("#words");
    assertThat(seen.items(CANDIDATE).get(0).facts().get("palette"))
        .asString()
        .startsWith("#ffffff, #aaaaaa (2.32)");
  }

  @Test
  void textBelowTheFoldIsMeasuredOnTheFixedLayerThatVisitorsSeeBehindIt() {
    Observation seen =
        probe(
            """
            <div style="position:fixed;inset:0;z-index:-1;background:#000"></div>
            <header id="bar" style="position:sticky;top:0;height:80px;background:#fff">Menu</header>
            <div id="light" style="color:#fff"><div style="height:2000px"></div>Tide tables</div>
            <p id="dark" style="color:#333;margin:1500px 0">Tide tables</p>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactly("#dark");
    assertThat(selectors(seen, PASS)).containsExactlyInAnyOrder("#bar", "#light");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void commonLayoutsRaiseNoAlarm() {
    Observation seen =
        probe(
            """
            <style>
              .hero { height: 100vh; display: grid; place-items: end; background: #012; color: #fff }
              @keyframes enter { from { opacity: 0 } }
              #shadow { color: #fff; text-shadow: 0 0 2px #000, 0 0 2px #000, 0 0 2px #000,
                0 0 2px #000, 0 0 2px #000, 0 0 2px #000, 0 0 2px #000, 0 0 2px #000 }
            </style>
            <div class="hero"><p id="hero">Sail with us</p></div>
            <p id="entering" style="animation:enter 60s">Tide tables</p>
            <p id="shadow">Tide tables</p>
            <h1 style="text-indent:-9999px;color:#eee">Ferries</h1>
            <p id="tight" style="line-height:.9;font-size:40px">A    b<br>
              <span id="beside" style="color:#888">Highlights</span></p>
            <p id="cut" style="width:5em;overflow:hidden;white-space:nowrap">Tide tables today</p>
            <ol><li id="listed" style="list-style-position:inside">One</ol>
            <label id="label">Day <input id="day" type="date"></label>
            <textarea id="notes">Notes</textarea>
            <div style="height:3000px"></div>
            <p id="lazy" style="content-visibility:auto">Tide tables</p>
            """);
    assertThat(seen.items()).allMatch(item -> item.kind() == PASS);
    assertThat(selectors(seen, PASS))
        .contains("#hero", "#entering", "#shadow", "#tight", "#beside", "#day", "#notes", "#lazy");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void aStrictPolicyAndAModalDialogHideNothing() {
    Observation seen =
        probe(
            """
            <meta http-equiv="Content-Security-Policy" content="style-src 'nonce-a'">
            <style nonce="a">.pale { color: #bbb } ::backdrop { background: #000d }</style>
            <p id="behind">Tide tables</p>
            <iframe title="Inner" srcdoc="<p>Tide tables</p>"></iframe>
            <dialog id="box"><p id="front" class="pale">Cookies?</p></dialog>
            <script>box.showModal()</script>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactly("#front");
    assertThat(selectors(seen, PASS)).containsExactly("#behind", "body > iframe >>> body > p");
    assertThat(selectors(seen, CANDIDATE)).isEmpty();
  }

  @Test
  void textThatNeedsPhotographingAndNeverHoldsStillIsAGap() {
    Observation seen =
        probe(
            """
            <p id="ticker" style="position:relative;filter:blur(0)">Tide tables</p>
            <script>
              let step = 0;
              const beat = new Blob(["setInterval(() => postMessage(0), 5)"]);
              new Worker(URL.createObjectURL(beat)).onmessage =
                () => (ticker.style.left = (step++ / 10) % 900 + "px");
            </script>
            """);
    assertThat(seen.items()).isEmpty();
    assertThat(seen.gap()).contains("in motion");
  }

  @Test
  void textThatATimerMovesIsMeasuredWhileTheClockIsHeld() {
    Observation seen =
        probe(
            """
            <p id="ticker" style="position:relative;color:#bbb;filter:blur(0)">Tide tables</p>
            <script>
              let step = 0;
              setInterval(() => (ticker.style.left = (step++ / 10) % 900 + "px"), 5);
            </script>
            """);

    assertThat(selectors(seen, VIOLATION)).containsExactly("#ticker");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void stylesProveTextInAScrollerAndTheLabelsOfADrawing() {
    String body =
        """
        <div style="background:#fff;height:60px;overflow:auto">
          <p>Tides</p><div style="height:90px"></div><p>Fares</p></div>
        <div style="height:200px;background:#000"></div>
        <svg width="200" height="90"><rect y="40" width="200" height="50"/>
          <text y="%d">Tides</text></svg>
        """;
    try (Tab beside = TestPages.tab(TestPages.save(body.formatted(20)));
        Tab over = TestPages.tab(TestPages.save(body.formatted(70)))) {
      assertThat(new TextColourProcedure().glance(beside)).isPresent();
      assertThat(new TextColourProcedure().glance(over)).isEmpty();
    }
  }

  @Test
  void textThatFadesUnderThePointerOrWithFocusFails() {
    Observation seen =
        probe(
            """
            <style>
              a:hover { color: #bbb }
              #kept:hover { color: #000 }
              button:focus-visible { background: #333 }
            </style>
            <a id="fades" href="/a">Fares</a> <p><a id="kept" href="/b">Tides</a></p>
            <button id="darkens">Book</button>
            """);
    assertThat(selectors(seen, VIOLATION)).containsExactlyInAnyOrder("#fades", "#darkens");
  }

  @Test
  void onlyTextWhoseColoursStylesCannotProveNeedsScreenshots() {
    String plain =
        "<p style='background:linear-gradient(#fff,#eee);filter:drop-shadow(0 2px 6px #0004)'><b"
            + " style='text-shadow:0 1px #ddd'>Tides</b></p>";
    try (Tab proven = TestPages.tab(TestPages.save(plain));
        Tab filtered = TestPages.tab(TestPages.save("<p style='filter:invert(1)'>Tides</p>"))) {
      assertThat(new TextColourProcedure().glance(proven)).isPresent();
      assertThat(new TextColourProcedure().glance(filtered)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"24,400,3", "23.9,400,4.5", "18.6666,700,3", "18.6666,600,4.5", "18.5,700,4.5"})
  void largeTextNeedsLess(double size, int weight, double required) {
    assertThat(TextContrast.required(size, weight)).isEqualTo(required);
  }

  private static Observation probe(String body) {
    return TestInspector.probe("probe_contrast", "<!doctype html>" + body);
  }

  private static List<String> selectors(Observation seen, Item.Kind kind) {
    return seen.items(kind).stream().map(item -> item.element().selector()).toList();
  }
}
