package org.curbcut.probes.rule.contrast;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ContrastInStatesTest {
  private static Outcome on(String body) {
    return Outcome.criterion("1.4.3", body);
  }

  @Test
  void textThatScrollingFadesInIsMeasuredAtItsFullest() {
    on("""
    <style>
      @keyframes rise { from { opacity: .1; translate: 0 40px } }
      p { margin-top: 660px; animation: rise linear both; animation-timeline: view() }
    </style>
    <p id="dark">Marées</p><p id="pale" style="color:#aaa">Tarifs</p><p id="last">Horaires</p>
    """)
        .fails("#pale")
        .by("text-contrast")
        .passes("#dark", "#last");
  }

  @Test
  void textThatAScriptDimsOutsideTheWindowIsMeasuredInsideIt() {
    on("""
    <style>p { margin: 1500px 0; opacity: .2; transition: opacity 1s } .here { opacity: 1 }</style>
    <p id="story">Gezeiten</p>
    <script>
      new IntersectionObserver(([seen]) => story.classList.toggle("here", seen.isIntersecting))
        .observe(story);
    </script>
    """)
        .isClean()
        .passes("#story");
  }

  @Test
  void aMenuIsMeasuredAgainstItsOwnPanel() {
    on("""
    <button onclick="menu.hidden = !menu.hidden">Menu</button>
    <div id="menu" hidden style="position:absolute;background:#fff">
      <p id="pale" style="color:#aaa">Fares</p><p>Tides</p></div>
    <div style="height:200px;background:#000"></div>
    """)
        .fails("#pale")
        .in("After clicking \"Menu\"");
  }

  @Test
  void everyLinkThatFadesUnderThePointerIsListedWithItsOwnMarkup() {
    Outcome seen =
        on("""
        <style>.quay:hover { color: #bbb }</style>
        <a id="north" class="quay" href="/a">North</a> <a id="south" class="quay" href="/b">South</a>
        """)
            .fails("#north", "#south");

    assertThat(seen.observation().items())
        .noneMatch(item -> item.element().html().contains("curbcut"));
  }

  @Test
  void aControlThatOnlyItsStylesDisableIsAQuestion() {
    on("<a id=back href=/a style='color:#bbb;pointer-events:none'>Zurück</a>").asks("#back");
  }
}
