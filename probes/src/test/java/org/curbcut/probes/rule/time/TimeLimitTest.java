package org.curbcut.probes.rule.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
  private static final String SESSION =
      """
      <input id=state aria-label=Nimi>
      <div id=warning hidden>Istunto päättyy pian. <button id=more>Jatka</button></div>
      <script>
        let warn, end, left = %d;
        function arm() {
          warning.hidden = true;
          clearTimeout(end);
          warn = setTimeout(() => warning.hidden = left-- <= 0, 600000);
          end = setTimeout(() => state.disabled = true, 600000 + %d);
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
    on(page.formatted(600000, "clearTimeout(limit)")).asks("body");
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
        .asks("#toast")
        .by("timed-text");
  }

  @Test
  void wordsAloneAreNoLimit() {
    on("<p id=sale>Open</p><script>setTimeout(() => sale.textContent = 'Your session has expired',"
            + " 90000)</script>")
        .asks("#sale")
        .by("timed-text");
  }

  @Test
  void aFormThatIsTakenAwayFailsUnlessASettingPreventsIt() {
    String page =
        """
        <label><input type=checkbox id=keep> Ei aikarajaa</label>
        <form id=claim><input id=name aria-label=Nimi></form>
        <script>setTimeout(() => claim.hidden = %s, 300000)</script>
        """;
    on(page.formatted("true")).fails("#name").by("time-limit");
    on(page.formatted("!keep.checked")).isClean().passes("#keep");
  }

  @Test
  void aLimitThatAButtonStartsIsFound() {
    on("<input id=answer aria-label=Vastaus><button onclick='setTimeout(() => answer.disabled ="
            + " true, 60000)'>Aloita</button>")
        .fails("#answer")
        .by("time-limit");
  }

  @Test
  void slidesWithButtonsAreNeitherWarningsNorLosses() {
    String slides =
        """
        <div id=deck><p>Skye <button>Book</button><p hidden>Mull <button>Book</button></div><p>Trips by sea</p>
        <script>setInterval(() => [...deck.children].forEach((s) => s.hidden = !s.hidden), 5000)</script>
        """;
    on(slides).doesNotApply();
    on(slides + "<script>setTimeout(() => location = 'bye.html', 900000)</script>").fails("body");
  }

  @Test
  void aTimerThatWasNotWaitedForLeavesAGap() {
    Outcome seen =
        Outcome.criterion(
            "2.2.1",
            """
            <button class=a onclick="setTimeout(() => 1, 61000)">Aino</button>
            <button class=b onclick="setTimeout(() => [], 62000)">Ilta</button>
            <button class=c onclick="setTimeout(() => null, 63000)">Tuuli</button>
            <button class=d onclick="setTimeout(() => location = 'ohi.html', 64000)">Varaa</button>
            """);
    assertThat(seen.observation().gap()).contains("were not followed: 1.");
  }
}
