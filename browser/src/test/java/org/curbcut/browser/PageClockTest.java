package org.curbcut.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.curbcut.testing.Await;
import org.junit.jupiter.api.Test;

class PageClockTest {
  private static final String BUSY =
      """
      <style>@keyframes turn { to { rotate: 1turn } } p { animation: turn 1s infinite }</style><p>Busy</p>
      <script>
        let steps = 0;
        const frame = () => requestAnimationFrame(() => (steps++, frame()));
        frame();
        setInterval(() => steps++, 5);
      </script>
      """;

  private static String evaluate(Tab tab, String expression) {
    return tab.devTools("Runtime.evaluate", Map.of("expression", expression))
        .at("/result/value")
        .asText();
  }

  @Test
  void aPageThatNobodyDrivesStandsStillAndGoesOnWhenReleased() {
    String state = "[steps, document.getAnimations()[0].currentTime].join()";
    try (Tab tab = TestPages.tab(TestPages.save(BUSY))) {
      String held = evaluate(tab, state);
      tab.pause(Duration.ofMillis(200));
      assertThat(evaluate(tab, state)).isEqualTo(held);

      int steps = Integer.parseInt(evaluate(tab, "steps"));
      tab.clock().release();
      Await.until("the page goes on", () -> Integer.parseInt(evaluate(tab, "steps")) > steps + 5);
    }
  }

  @Test
  void settlingRunsAnActionsTimersInOrderAndLeavesSlowOnesAlone() {
    String page =
        """
        <button onclick="setTimeout(() => log.push('late'), 900); setTimeout(() => log.push('soon'), 300);
          clearTimeout(setTimeout(() => log.push('cancelled'), 100))">Go</button>
        <script>const log = []; setInterval(() => log.push('slide'), 500)</script>
        """;
    try (Tab tab = TestPages.tab(TestPages.save(page))) {
      evaluate(tab, "log.length = 0; window.before = Date.now()");
      tab.input().click("button");
      tab.settle();
      assertThat(evaluate(tab, "log.join()")).isEqualTo("soon,late");
      assertThat(Long.parseLong(evaluate(tab, "new Date() - before"))).isGreaterThanOrEqualTo(900);
    }
  }
}
