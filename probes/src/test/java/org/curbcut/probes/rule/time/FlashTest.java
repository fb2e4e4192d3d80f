package org.curbcut.probes.rule.time;

import org.curbcut.probes.rule.Outcome;
import org.curbcut.probes.rule.media.MediaPages;
import org.junit.jupiter.api.Test;

class FlashTest {
  private static final String STYLE =
      """
      <style>
        @keyframes strobe { 50% { background: black } }
        @keyframes faint { 50% { background: #f8f8f8 } }
        div { width: 300px; height: 200px; background: white }
      </style>
      """;

  private static Outcome on(String body) {
    return Outcome.saved("2.3.1", MediaPages.save(STYLE + body));
  }

  @Test
  void aStillPageIsNotSubject() {
    on("<div>Timetable</div>").doesNotApply();
  }

  @Test
  void fastAnimationsVideosImagesAndCanvasesFail() {
    on("""
    <div id=css style="animation: strobe .2s steps(1) infinite"></div>
    <img id=gif src=strobe.gif width=300 height=200 alt=Beacon>
    <video id=video src=strobe.webm width=320 height=180 controls></video>
    <canvas id=canvas></canvas>
    <script>
      const pen = canvas.getContext("2d");
      (function draw(now) {
        pen.fillStyle = now % 200 < 100 ? "black" : "white";
        pen.fillRect(0, 0, 300, 150);
        requestAnimationFrame(draw);
      })(0);
    </script>
    """)
        .fails("#css", "#gif", "#video", "#canvas");
  }

  @Test
  void largeVideosAreMeasuredAsTheyPlay() {
    on("<video id=fast src=large-strobe.webm></video><video id=slow src=large-blink.webm></video>")
        .fails("#fast")
        .passes("#slow");
  }

  @Test
  void saturatedRedFailsAtEvenBrightnessAlsoWhenAButtonStartsIt() {
    on("""
    <div id=alarm></div><button>Test the alarm</button>
    <script>
      let on;
      document.querySelector("button").onclick = () =>
        setInterval(() => alarm.style.background = (on = !on) ? "red" : "#7f7f7f", 100);
    </script>
    """)
        .fails("#alarm");
  }

  @Test
  void slowSmallAndFaintChangesPass() {
    on("""
    <div style="animation: strobe .5s steps(1) infinite"></div>
    <div style="animation: strobe .2s steps(1) infinite; width: 60px; height: 60px"></div>
    <div id=faint style="animation: faint .2s steps(1) infinite"></div>
    <video id=video src=strobe.webm width=100></video>
    """)
        .isClean()
        .passes("#faint");
  }

  @Test
  void flashingOnHoverIsLeftToJudge() {
    on("<style>#card:hover { animation: strobe .1s infinite }</style><div id=card></div>")
        .asks("#card");
  }
}
