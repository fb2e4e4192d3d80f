package org.curbcut.probes.rule.focus;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class OnFocusTest {
  private static Outcome audit(String body) {
    return Outcome.criterion("3.2.1", body);
  }

  @Test
  void doesNotApplyToPlainText() {
    audit("<p title='Times'>Boats leave hourly.</p>").doesNotApply();
  }

  @Test
  void failsEachChangeOfContext() {
    audit(
            """
            <a id=go href=a onfocus="location.href=this.href">Fares</a>
            <input id=window onfocus="window.open('help.html')">
            <input id=late onfocus="setTimeout(() => alert('Help'), 300)">
            <form action=b><input id=send onfocus="this.form.submit()"></form>
            <a id=drop href=c onfocus="this.blur()">Times</a>
            <input id=move onfocus="end.focus()"> <input id=end>
            <input id=modal onfocus="if (!this.dataset.seen) help.showModal(); this.dataset.seen = 1">
            <dialog id=help><button>Close</button></dialog>
            """)
        .fails("#go", "#window", "#late", "#send", "#drop", "#move", "#modal");
  }

  @Test
  void passesSuggestionsThatDimThePageAroundTheirField() {
    audit(
            """
            <input id=find style="position:relative; z-index:2" onfocus="veil.hidden=false" onblur="veil.hidden=true">
            <p><a href=a>Fares</a>
            <div id=veil hidden style="position:fixed; inset:0; background:#0008"><p style="margin:99px"><a href=b>Recent</a></div>
            """)
        .isClean()
        .passes("#find");
  }

  @Test
  void asksAboutContentThatFocusReplaces() {
    audit(
            "<button id=news onfocus=\"story.textContent='Nieuws'\">Nieuws</button><main id=story>"
                + "De boot vertrekt elk uur. ".repeat(8)
                + "</main>")
        .asks("#news")
        .by("context-on-focus");
  }

  @Test
  void passesHintsAndWidgetsThatHandFocusOn() {
    audit(
            """
            <input id=hinted autofocus onfocus="hint.hidden=false; this.select()"><p id=hint hidden>As on your card</p>
            <div id=bar role=toolbar tabindex=0 onfocus="this.firstChild.focus()"><button tabindex=-1>Bold</button></div>
            <span tabindex=0 onfocus="last.focus()"></span> <input id=last type=date>
            """)
        .isClean()
        .passes("#hinted", "#bar");
  }
}
