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

  @Test
  void asksAboutAPanelOnABackdropIfThePageScrollsBehindIt() {
    String page =
        """
        <a href=a>Fares</a> <a id=under href=b style="position:absolute; top:300px; left:140px">Times</a>
        <p style="height:%dpx"></p>
        <div style="position:fixed; inset:0"><div style="position:fixed; inset:0; background:#000c"></div>
          <div id=panel style="position:absolute; inset:200px 0 auto; height:250px; background:#fff">Sign in</div></div>
        """;
    Outcome seen = audit(page.formatted(3000)).asks("#under").by("focus-obscured");
    assertThat(seen.observation().items(Item.Kind.CANDIDATE))
        .allMatch(item -> "#panel".equals(item.facts().get("cover")));
    audit(page.formatted(0)).fails("#under");
  }
}
