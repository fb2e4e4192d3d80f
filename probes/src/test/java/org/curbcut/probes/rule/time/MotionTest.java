package org.curbcut.probes.rule.time;

import org.curbcut.probes.rule.Outcome;
import org.curbcut.probes.rule.media.MediaPages;
import org.junit.jupiter.api.Test;

class MotionTest {
  private static final String PAGE =
      """
      <style>
        @keyframes slide { to { transform: translateX(200px) } }
        @keyframes turn { to { transform: rotate(1turn) } }
        .ticker { animation: slide 8s linear infinite }
        .still .ticker { animation-play-state: paused }
      </style>
      <h1>Crossings to the islands this week</h1>
      """;
  private static final String CAROUSEL =
      """
      <section><div id=slides><p>Skye<p hidden>Mull<p hidden>Iona</div>%s</section>
      <script>
        let shown = 0;
        const next = () => { shown++; [...slides.children].forEach((s, i) => s.hidden = i != shown %% 3) };
        const timer = setInterval(next, 6000);
      </script>
      """;

  private static Outcome on(String body) {
    return Outcome.saved("2.2.2", MediaPages.save(PAGE + body));
  }

  @Test
  void aStillPageIsNotSubject() {
    on("<script>document.title = 'Still'</script>").doesNotApply();
  }

  @Test
  void everyKindOfEndlessMovementFails() {
    on("""
    <p id=css class=ticker>Gales at sea</p>
    <marquee id=marquee>Late sailings</marquee>
    <img id=gif src=strobe.gif width=80 height=80 alt=Beacon>
    <video id=video src=silent.webm autoplay muted loop></video>
    <div id=scrolled style="overflow:hidden;width:90px"><p style="width:9000px">Fares are down</div>
    <script>setInterval(() => scrolled.scrollLeft++, 50)</script>
    """
            + CAROUSEL.formatted("<button onclick='next()'>Next</button><button>Pause</button>"))
        .fails("#css", "#marquee", "#gif", "#video", "#scrolled", "#slides");
  }

  @Test
  void controlsThatWorkPass() {
    on("""
    <p id=css class=ticker>Gales at sea</p>
    <marquee id=news>Late sailings</marquee>
    <button onclick="document.body.className='still'; news.stop()">Stop animations</button>
    """
            + CAROUSEL.formatted("<button onclick='clearInterval(timer)'>Pause</button>"))
        .isClean()
        .passes("#css", "#news", "#slides");
  }

  @Test
  void briefMovementAndLoadingIndicatorsPass() {
    on("""
    <p style="animation: slide 2s 2">Welcome aboard</p>
    <img src=once.gif width=80 height=80 alt=Beacon>
    <div id=wait role=progressbar style="width:30px;height:30px;animation: turn 1s infinite"></div>
    <p id=count>0</p>
    <script>const up = setInterval(() => ++count.textContent > 30 && clearInterval(up), 100)</script>
    """)
        .isClean()
        .passes("#wait");
  }

  @Test
  void aClockIsLeftToJudge() {
    on("<p id=now></p><script>setInterval(() => now.textContent = new Date().toLocaleTimeString(),"
            + " 1000)</script>")
        .asks("#now");
  }

  @Test
  void aStopButtonIsKnownByItsEffectWhereverItStands() {
    String far = "<main><div><div><div>" + CAROUSEL.formatted("") + "</div></div></div></main>";
    on(far + "<footer><button onclick='clearInterval(timer)'>Pysäytä</button></footer>")
        .isClean()
        .passes("#slides");
    on(far
            + "<button onclick='clearInterval(timer); setTimeout(() => setInterval(next, 6000),"
            + " 12000)'>Pause</button>")
        .fails("#slides")
        .by("motion");
  }

  @Test
  void aClassNameExcusesNothingAndSlowSlidesAreNoticed() {
    on("<p id=news class='ticker loading'>Gales</p>").asks("#news").by("motion");
    on(CAROUSEL.formatted("").replace("6000", "25000")).asks("#slides").by("slow-update");
  }

  @Test
  void movementInAClosedSectionFailsWhereItIsShown() {
    on("<button onclick='more.hidden = false'>Weather</button><div id=more hidden><p id=css"
            + " class=ticker>Gales at sea</p></div>")
        .fails("#css")
        .by("motion")
        .in("After clicking \"Weather\"");
  }

  @Test
  void motionIsAQuestionIfControlsWereLeftUntried() {
    StringBuilder buttons = new StringBuilder();
    for (char letter = 'A'; letter <= 'Z'; letter++) {
      buttons.append("<button>Laituri ").append(letter).append("</button>");
    }
    on("<p id=news class=ticker>Myrsky merellä</p>"
            + buttons
            + "<button onclick=\"document.body.className = 'still'\">Seis</button>")
        .asks("#news")
        .by("motion");
  }
}
