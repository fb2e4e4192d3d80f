package org.curbcut.probes.rule.layout;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class TargetSizeTest {
  private static Outcome on(String body) {
    return Outcome.criterion("2.5.8", body);
  }

  @Test
  void smallTargetsThatCrowdAnotherFail() {
    on("""
    <style>
      div { display:flex; margin:40px; position:relative }
      button, .icon { width:16px; height:16px; padding:0; border:0; display:block }
    </style>
    <div><button id=edit>e</button><button id=delete>d</button></div>
    <div><span id=custom class=icon onclick='go()'>x</span><button style='width:60px;height:30px'>Go</button></div>
    <div><button id=covered style='width:40px;height:40px'>a</button>
      <button style='position:absolute;left:14px;width:40px;height:40px'>b</button></div>
    <ul style='line-height:18px'><li><a id=fares href=a>Fares</a><li><a id=maps href=b>Maps</a></ul>
    <p>Rate: <span id=star onclick='go()'>★</span><span id=next onclick='go()'>★</span></p>
    """)
        .fails("#star", "#next", "#edit", "#delete", "#custom", "#covered", "#fares", "#maps");
  }

  @Test
  void roomLabelsAndTheExceptionsPass() {
    on("""
    <style>
      div { display:flex; margin:40px; position:relative }
      button, .icon { width:16px; height:16px; padding:0; border:0; display:block }
    </style>
    <style>.wide { position:relative } .wide::after { content:''; position:absolute; inset:-4px }</style>
    <div style='gap:8px'><button>a</button><button>b</button></div>
    <div><button class=wide>a</button></div>
    <div><input id=c type=checkbox class=icon><label for=c style='padding:6px'>Dogs</label></div>
    <div><input type=radio style='margin:0'><input type=radio style='margin:0'></div>
    <div><button disabled>a</button><button>b</button></div>
    <p>See the <a href=a>fares</a> here<br>and the <a href=b>maps</a> there.</p>
    <div><a class=icon href=home>h</a><a href=help style='padding:9px'>Help</a></div>
    <div><a href=home style='padding:9px'>Home</a></div>
    """)
        .isClean()
        .passes("body");
  }

  @Test
  void dotsBesideLargeCarouselButtonsAreLeftToJudgement() {
    on("""
    <style>
      div { display:flex; margin:40px; position:relative }
      button, .icon { width:16px; height:16px; padding:0; border:0; display:block }
    </style>
    <section class=carousel><div><button id=one>1</button><button id=two>2</button></div>
    <button style='width:60px;height:30px'>Next</button></section>
    """)
        .asks("#one")
        .by("target-size");
  }

  @Test
  void whatLiesUnderAMenuNeitherCutsNorCrowdsItsItems() {
    String page =
        """
        <style>a { display:block; position:relative; width:120px } #menu a { line-height:%dpx }</style>
        <button onclick='menu.hidden = !menu.hidden' style='height:40px'>Menu</button>
        <div id=menu hidden style='position:absolute;z-index:9;background:#fff'>
          <a id=fares href=a>Fares</a><a id=maps href=b>Maps</a></div>
        <a href=c style='margin-top:10px;height:40px'>Book</a>
        """;
    on(page.formatted(30)).isClean();
    on(page.formatted(16)).fails("#fares", "#maps").in("After clicking \"Menu\"");
  }

  @Test
  void targetsThatCrowdOnlyInANarrowWindowFail() {
    on("""
    <style>
      a { display:block; line-height:30px } @media (max-width:400px) { a { line-height:16px } }
    </style>
    <a id=fares href=a>Fares</a><a id=maps href=b>Maps</a>
    """)
        .fails("#fares", "#maps")
        .in("At 320 pixels wide");
  }

  @Test
  void aPageWithoutTargetsIsNotSubject() {
    on("<p>Closed for the winter.</p>").doesNotApply();
  }
}
