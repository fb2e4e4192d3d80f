package org.curbcut.probes.rule.layout;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class TextSpacingTest {
  private static final String PROSE =
      "The ferry leaves the north quay every morning and returns before the tide turns.";

  private static Outcome on(String body) {
    return Outcome.criterion("1.4.12", body.replace("PROSE", PROSE));
  }

  @Test
  void textThatSpacingCutsCoversOrOverlapsFails() {
    on("""
    <style>body { font:16px/18px monospace } div { width:300px } section { height:160px }</style>
    <section><div id=cut style='height:56px;overflow:hidden'>PROSE</div></section>
    <section><div id=over style='height:56px'>PROSE</div><div>Fares and passes</div></section>
    <section><div id=under style='height:56px'>PROSE</div>
      <div style='position:relative;height:60px;background:#ccc'></div></section>
    <section><div id=pale style='height:56px;background:#003;color:#fff'>PROSE</div></section>
    <div id=dots style='width:100px;overflow:hidden;text-overflow:ellipsis'>Timetables</div>
    <input id=send type=submit value='Send my booking' style='font:inherit;width:150px;padding:0'>
    """)
        .fails("#cut", "#over", "#under", "#pale", "#dots", "#send");
  }

  @Test
  void importantInlineSpacingFailsOnlyWhenTooSmall() {
    on("""
    <p id=letters style='letter-spacing:0 !important'>PROSE</p>
    <p id=words style='word-spacing:1px !important'>PROSE</p>
    <p id=lines style='line-height:1.1 !important;width:200px'>PROSE</p>
    <p style='letter-spacing:.2em !important'>PROSE</p>
    <p style='line-height:1 !important'>One line</p>
    """)
        .fails("#letters", "#words", "#lines");
  }

  @Test
  void spacingReachesShadowRootsAndFrames() {
    on("""
    <div><template shadowrootmode=open>
      <p id=shadowed style='height:36px;width:300px;overflow:hidden'>PROSE</p>
    </template></div>
    <iframe srcdoc="<p id=framed style='height:36px;overflow:hidden'>PROSE</p>"></iframe>
    """)
        .fails("#shadowed", "#framed");
  }

  @Test
  void boxesThatGrowAndTextHiddenOnPurposePass() {
    on("""
    <div style='width:200px;min-height:40px;overflow:hidden;line-height:1'>PROSE</div>
    <div style='width:200px;height:40px;overflow:auto'>PROSE</div>
    <span style='position:absolute;width:1px;height:1px;overflow:hidden'>PROSE</span>
    <div style='height:0;overflow:hidden'>PROSE</div>
    """)
        .isClean()
        .passes("body");
  }

  @Test
  void aRevealedPanelOfFixedHeightFails() {
    on("""
    <details><summary>Times</summary>
      <div id=panel style='font:16px/18px monospace;width:300px;height:56px;overflow:hidden'>PROSE</div>
    </details>
    """)
        .fails("#panel")
        .by("text-clipped")
        .in("After clicking \"Times\"");
  }

  @Test
  void everyBoxOfOneKindIsListed() {
    String card = "<div style='font:16px/18px monospace;width:300px;height:56px;overflow:hidden'>";
    on((card + "PROSE</div>").repeat(3))
        .fails(
            "body > div:nth-of-type(1)", "body > div:nth-of-type(2)", "body > div:nth-of-type(3)");
  }

  @Test
  void aPageWithoutTextHasNothingToSpace() {
    on("<hr>").doesNotApply();
  }
}
