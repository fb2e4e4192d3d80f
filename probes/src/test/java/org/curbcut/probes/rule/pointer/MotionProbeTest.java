package org.curbcut.probes.rule.pointer;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class MotionProbeTest {
  private static final String BUTTON = "<button onclick='next()'>Skip</button>";
  private static final String SWITCH = "<label><input type='checkbox' id='off'> No shake</label>";

  private static Outcome player(String controls) {
    return Outcome.criterion(
        "2.5.4",
        controls
            + """
            <p id="track">1</p>
            <script>
              const next = () => track.textContent++;
              addEventListener('devicemotion', (e) => {
                if (e.acceleration.x > 20 && !window.off?.checked) next();
              });
            </script>
            """);
  }

  @Test
  void motionNeedsBothAControlAndASwitch() {
    player(SWITCH).fails("html");
    player(BUTTON).fails("html");
    player(BUTTON + SWITCH).isClean().passes("html");
  }

  @Test
  void aSensorThatAButtonStartsIsFoundInAScriptFile() {
    Outcome.criterion(
            "2.5.4",
            """
            <button id="go">Enable tilt</button><p id="page">1</p>
            <script src="data:text/javascript,go.onclick = () =>
              addEventListener('deviceorientation', (e) => e.gamma > 30 && page.append(2))"></script>
            """)
        .fails("html");
  }

  @Test
  void parallaxNeedsJudgement() {
    Outcome.criterion(
            "2.5.4",
            """
            <div id="sky">Clouds</div>
            <script>ondeviceorientation = (e) => (sky.style.left = e.gamma + 'px')</script>
            """)
        .asks("html");
  }

  @Test
  void doesNotApplyWithoutSensors() {
    Outcome.criterion("2.5.4", "<p>Shake well before use.</p>").doesNotApply();
  }

  @Test
  void aSensorIsNoticedThoughNoSourceCodeNamesIt() {
    Outcome.criterion(
            "2.5.4",
            "<button onclick=\"addEventListener(['device', 'motion'].join(''), () =>"
                + " {})\">Aloita</button>")
        .asks("body")
        .by("unstarted-sensor");
  }

  @Test
  void eachThingThatMotionDoesNeedsAControl() {
    player(
            BUTTON
                + SWITCH
                + "<p id=note>Draft</p><script>ondeviceorientation = (e) => e.gamma < -30 &&"
                + " !off.checked && note.append('!')</script>")
        .fails("html")
        .by("motion-actuation");
  }
}
