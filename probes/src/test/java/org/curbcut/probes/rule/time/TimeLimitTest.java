package org.curbcut.probes.rule.time;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
  private static final String SESSION =
      """
      <p id=state></p>
      <div id=warning hidden>Your session is about to expire. <button id=more>Stay signed in</button></div>
      <script>
        let warn, end, left = %d;
        function arm() {
          warning.hidden = true;
          clearTimeout(end);
          warn = setTimeout(() => warning.hidden = left-- <= 0, 600000);
          end = setTimeout(() => state.textContent = "You have been signed out.", 600000 + %d);
        }
        more.onclick = arm;
        arm();
      </script>
      """;

  private static Outcome on(String body) {
    return Outcome.criterion("2.2.1", body);
  }

  @Test
  void timersThatTakeNothingAwayAreNoLimit() {
    on("""
    <p id=now></p><input aria-label=Town>
    <script>
      setInterval(() => now.textContent = new Date(), 1000);
      setTimeout(() => location = "bye.html", 21 * 3600 * 1000);
    </script>
    """)
        .doesNotApply();
  }

  @Test
  void aMetaRefreshFailsUnlessItTakesOverTwentyHours() {
    on("<meta id=soon http-equiv=refresh content='900; url=next.html'>").fails("#soon");
    on("<meta id=late http-equiv=refresh content=80000>").isClean().passes("#late");
  }

  @Test
  void aTimedRedirectFails() {
    on("<p>Moved<script>setTimeout(() => location = 'new.html', 3600000)</script>").fails("body");
  }

  @Test
  void aFormThatATimerSendsFails() {
    on("<form id=quiz action=marks.html><input aria-label=Answer></form>"
            + "<script>setTimeout(() => quiz.submit(), 300000)</script>")
        .fails("body");
  }

  @Test
  void tryingTheControlsOfACarouselHidesNoLimit() {
    String page =
        """
        <div><p id=slide>Slide</p><button id=halt>Pause slides</button></div><p>Trips by rail and sea</p>
        <script>
          let turn = 0, halted = false;
          setInterval(() => halted || (slide.textContent = "Slide " + "abc"[turn++ %% 3]), 3000);
          const limit = setTimeout(() => location = "bye.html", %d);
          halt.onclick = () => { halted = !halted; %s };
        </script>
        """;
    on(page.formatted(600000, "")).fails("body");
    on(page.formatted(600000, "clearTimeout(limit)")).fails("body");
    on(page.formatted(22 * 3600 * 1000, "")).doesNotApply();
  }

  @Test
  void aCountdownThatDisablesOrErasesAFormFails() {
    String quiz =
        """
        <p id=clock></p><input id=answer aria-label=Answer>
        <script>let left = 900; setInterval(() => left ? clock.textContent = --left : %s, 1000)</script>
        """;
    on(quiz.formatted("answer.disabled = true")).fails("#answer");
    on(quiz.formatted("answer.value = ''")).fails("#answer");
  }

  @Test
  void aWarningThatExtendsTenTimesPasses() {
    on(SESSION.formatted(99, 20000)).isClean().passes("#more");
  }

  @Test
  void aLateWarningOrTooFewExtensionsFail() {
    on(SESSION.formatted(99, 10000)).fails("#state");
    on(SESSION.formatted(2, 60000)).fails("#state");
  }

  @Test
  void aSettingOrAnAuctionIsLeftToJudge() {
    String limit = "<script>setTimeout(() => location.reload(), 60000)</script>";
    on("<label><input type=checkbox> Turn off the time limit</label>" + limit).asks("body");
    on("<h1>Auction</h1>" + limit).asks("body");
  }

  @Test
  void aMessageThatVanishesIsLeftToJudge() {
    on("<p id=toast>Your booking number is 81.</p><script>setTimeout(() => toast.hidden = true,"
            + " 4000)</script>")
        .asks("#toast");
  }
}
