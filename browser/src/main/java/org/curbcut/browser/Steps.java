package org.curbcut.browser;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.playwright.Page;
import java.time.Duration;
import org.curbcut.core.page.Step;

/** Carries out scripted steps, on a live page and on its replay alike. */
public final class Steps {
  /** How long a replayed step waits for its element. */
  static final Duration PATIENCE = Duration.ofSeconds(10);

  private Steps() {}

  /** Takes any step but {@code goto}. */
  public static void take(Page page, Step step, Duration patience) {
    double millis = (double) patience.toMillis();
    String value = requireNonNullElse(step.value(), "");
    if (step.click() != null) {
      page.click(step.click(), new Page.ClickOptions().setTimeout(millis));
    } else if (step.fill() != null) {
      page.fill(step.fill(), value, new Page.FillOptions().setTimeout(millis));
    } else if (step.select() != null) {
      page.selectOption(step.select(), value, new Page.SelectOptionOptions().setTimeout(millis));
    } else if (step.check() != null) {
      page.check(step.check(), new Page.CheckOptions().setTimeout(millis));
    } else if (step.press() != null) {
      page.keyboard().press(step.press());
    } else if (step.waitFor() != null) {
      page.waitForSelector(step.waitFor(), new Page.WaitForSelectorOptions().setTimeout(millis));
    }
  }
}
