package org.curbcut.probes.rule.layout;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ResizeTextTest {
  private static final String PROSE =
      "The ferry leaves the north quay every morning and returns before the tide turns.";

  private static Outcome on(String body) {
    return Outcome.criterion("1.4.4", body.replace("PROSE", PROSE));
  }

  @Test
  void textThatZoomCutsOverlapsOrLeavesSmallFails() {
    on("""
    <meta id=meta name=viewport content='width=device-width, maximum-scale=1'>
    <div id=cut style='height:10vh;overflow:hidden'>PROSE<br>PROSE<br>PROSE</div>
    <p id=fluid style='font-size:2vw'>Timetable</p>
    <div style='position:relative;height:30px'>
      <span id=left style='white-space:nowrap'>PROSE</span>
      <span style='position:absolute;right:0'>Book a crossing for your car and caravan today</span>
    </div>
    <div id=panel style='position:fixed;top:300px;right:0'>Help<br>Fares<br>Maps<br>Dogs<br>Jobs</div>
    """)
        .fails("#meta", "#cut", "#fluid", "#left", "#panel");
  }

  @Test
  void scrollersAndModestFluidTypePass() {
    on("""
    <meta name=viewport content='width=device-width, maximum-scale=5'>
    <h1 style='font-size:clamp(1.5rem, 3vw, 2.4rem)'>Ferries</h1>
    <div style='height:10vh;overflow:auto'>PROSE<br>PROSE<br>PROSE</div>
    """)
        .isClean()
        .passes("body");
  }

  @Test
  void aTeaserBesideALinkIsAQuestion() {
    on("""
    <div><p id=teaser style='white-space:nowrap;overflow:hidden;text-overflow:ellipsis'>PROSE PROSE</p>
    <a href=story>Lue lisää</a></div>
    """)
        .asks("#teaser")
        .by("text-clipped");
  }

  @Test
  void harmFromEnlargingTheTextAloneIsLeftToJudgement() {
    on("""
    <div id=box style='width:300px;height:40px;overflow:hidden'>PROSE</div>
    """)
        .asks("#box");
  }

  @Test
  void aPageWithoutTextHasNothingToResize() {
    on("<hr>").doesNotApply();
  }
}
