package org.curbcut.probes.rule.focus;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class FocusObscuredTest {
  private static Outcome audit(String body) {
    return Outcome.criterion("2.4.11", body);
  }

  @Test
  void doesNotApplyToPlainText() {
    audit("<p title='Times'>Boats leave hourly.</p>").doesNotApply();
  }

  private static final String LINKS = "<p><a href=a>Pier</a></p>".repeat(40);

  @Test
  void failsAStopUnderABanner() {
    audit(
            """
            <a href=a>Fares</a> <a id=low href=b style="position:absolute; top:650px">Times</a>
            <div style="position:fixed; inset:auto 0 0; height:120px; background:#222"></div>
            """)
        .fails("#low");
  }

  @Test
  void failsACoveredStopAtTheEndOfALongWalk() {
    audit(
            "<a href=a>Pier</a> ".repeat(260)
                + """
                <a id=low href=b style="position:absolute; top:650px">Times</a>
                <div style="position:fixed; inset:auto 0 0; height:120px; background:#222"></div>
                """)
        .fails("#low");
  }

  @Test
  void failsAStickyHeaderOnTheWayBack() {
    Outcome seen =
        audit(
            "<header style='position:sticky; top:0; height:90px; background:#eee'></header>"
                + LINKS);
    assertThat(seen.observation().items(Item.Kind.VIOLATION))
        .isNotEmpty()
        .allMatch(item -> item.message().contains("Shift+Tab"));
  }

  @Test
  void passesWhenRoomIsReservedOrTheCoverIsTranslucent() {
    audit(
            """
            <style>html { scroll-padding-top: 100px; scroll-behavior: smooth }</style>
            <header style="position:sticky; top:0; height:90px; background:#eee"><a id=home href=h>Home</a></header>
            <div style="position:fixed; inset:auto 0 0; height:120px; background:#0004"></div>
            """
                + LINKS)
        .isClean()
        .passes("#home");
  }

  @Test
  void asksAboutAMenuThatStaysOpenOverTheNextStop() {
    audit(
            """
            <button onfocus="menu.hidden=false">Trips</button>
            <div id=menu hidden style="position:absolute; width:200px; height:200px; background:#eee">Day</div>
            <p><a id=under href=a>Fares</a>
            """)
        .asks("#under");
  }
}
