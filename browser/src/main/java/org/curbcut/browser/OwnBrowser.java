package org.curbcut.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.PlaywrightException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.curbcut.core.Settings;
import org.curbcut.core.row.Failure;
import org.jspecify.annotations.Nullable;

/** A browser outside a node's pool, which is replaced when a call hangs or crashes it. */
public final class OwnBrowser implements AutoCloseable {
  private final Settings settings;
  private final Consumer<String> notices;
  private @Nullable Chromium chromium;

  public OwnBrowser(Settings settings, Consumer<String> notices) {
    this.settings = settings;
    this.notices = notices;
  }

  /**
   * Runs work on the browser's thread.
   *
   * @throws InspectionException if the deadline passes or the browser ends
   */
  public <T> T call(Duration deadline, Function<Browser, T> work) {
    if (chromium == null || chromium.hasEnded()) {
      chromium = new Chromium(settings, notices);
    }
    try {
      return chromium.call(deadline, work);
    } catch (BrowserLostException e) {
      throw new InspectionException(
          Failure.PAGE, "The browser ended while it had the page open.", e);
    }
  }

  /** What went wrong, in a line. */
  public static String describe(PlaywrightException e) {
    return DriverErrors.describe(e);
  }

  @Override
  public void close() {
    if (chromium != null) {
      chromium.end();
    }
  }
}
