package org.curbcut.worker.browser;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.Proxy;
import com.microsoft.playwright.options.WaitUntilState;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.Resources;
import org.jspecify.annotations.Nullable;

/** One load of a page, in a browser context of its own. For the browser's thread only. */
final class LoadedPage {
  private static final String GUARD = Resources.text(LoadedPage.class, "guard.js");

  private final BrowserContext context;
  private final Page page;
  private final DevTools devTools;
  private final PageEvents events;
  private @Nullable Worlds worlds;
  private boolean crashed;

  LoadedPage(Browser browser, SiteProxy proxy) {
    context =
        browser.newContext(
            new Browser.NewContextOptions()
                // Without this rule, Chromium goes to loopback addresses directly.
                .setProxy(new Proxy(proxy.address()).setBypass("<-loopback>"))
                // Set below: a clipped screenshot undoes a size that another session has set.
                .setViewportSize(null)
                .setLocale("en-US")
                .setTimezoneId("UTC")
                .setAcceptDownloads(false));
    // The watchdog is the one clock.
    context.setDefaultTimeout(0);
    page = context.newPage();
    page.onCrash(unused -> crashed = true);
    context.onPage(Page::close);
    devTools = new DevTools(context.newCDPSession(page));
    events = new PageEvents(devTools);
  }

  void load(String url) {
    devTools.send(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", Tab.WIDTH, "height", Tab.HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    devTools.send(
        "Page.addScriptToEvaluateOnNewDocument", Map.of("source", GUARD, "worldName", World.NAME));
    page.navigate(url, new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
    worlds = new Worlds(devTools);
    worlds.top().call(World.SUPPORT, "loaded");
    // Going back to the blank first page is a navigation that the guard cannot cancel.
    devTools.send("Page.resetNavigationHistory");
  }

  /** Why a call failed, if the page as a whole is at fault. */
  Optional<String> fault() {
    try {
      // Unlike a protocol call, this returns when the renderer is dead.
      page.title();
    } catch (PlaywrightException e) {
      crashed |= DriverErrors.describe(e).contains("crashed");
    }
    if (crashed) {
      return Optional.of("The page crashed its tab.");
    }
    if (page.isClosed()) {
      return Optional.of("The page closed its tab.");
    }
    return events.hasLeft()
        ? Optional.of("The page replaced itself with another.")
        : Optional.empty();
  }

  Page page() {
    return page;
  }

  DevTools devTools() {
    return devTools;
  }

  PageEvents events() {
    return events;
  }

  Worlds worlds() {
    return requireNonNull(worlds);
  }

  void close() {
    context.close();
  }
}
