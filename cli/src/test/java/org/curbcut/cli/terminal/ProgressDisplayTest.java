package org.curbcut.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.score.Progress;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");

  private Terminal terminal(boolean interactive) {
    return new Terminal(System.out, new PrintStream(err, true, UTF_8), interactive);
  }

  /** Shows one count each second. */
  private String show(boolean interactive, int... counts) {
    InstantSource clock = () -> now;
    ProgressDisplay display =
        new ProgressDisplay(terminal(interactive), clock.withZone(ZoneOffset.UTC));
    for (int done : counts) {
      display.show(
          new Progress(1, 100, 2, done - 2, 0, 0, new Spend(1, Usage.NONE, new BigDecimal("1.5"))));
      now = now.plusSeconds(1);
    }
    return err.toString(UTF_8);
  }

  @Test
  void aTerminalGetsABarWithCountsSpendAndTimeLeft() {
    assertThat(show(true, 20, 30, 40, 50))
        .contains("████████░░░░░░░░ 50/100 rows, 2 violated, 0 errors, $1.50, 6s left")
        .doesNotContain("\n");
  }

  @Test
  void aPipeGetsAFewPlainLines() {
    assertThat(show(false, 20, 30, 40, 100).lines())
        .containsExactly(
            "20/100 rows, 2 violated, 0 errors, $1.50",
            "100/100 rows, 2 violated, 0 errors, $1.50");
  }

  @Test
  void pageTextCannotDriveTheTerminal() {
    terminal(true).notice("a\033[2Jb\rc");
    assertThat(err.toString(UTF_8)).isEqualToIgnoringNewLines("a [2Jb c");
  }
}
