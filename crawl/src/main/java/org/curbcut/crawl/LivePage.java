package org.curbcut.crawl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.Proxy;
import com.microsoft.playwright.options.RequestOptions;
import com.microsoft.playwright.options.ServiceWorkerPolicy;
import com.microsoft.playwright.options.WaitUntilState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.curbcut.browser.DevTools;
import org.curbcut.browser.Script;
import org.curbcut.browser.Steps;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.page.Recording;
import org.curbcut.core.page.Step;
import org.jspecify.annotations.Nullable;

/** One tab on the live network, with the user's credentials. For the browser's thread only. */
final class LivePage {
  private static final String SCRIPT = Script.standalone(LivePage.class, "look");
  private static final String RESTRAINT = Script.standalone(LivePage.class, "restraint");
  private static final int POLL_MILLIS = 40;
  private static final int QUIET_POLLS = 4;

  /** For signs of more to come that some pages never lose. */
  private static final Duration SHORT_WAIT = Duration.ofSeconds(3);

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private final Browser browser;
  private final BrowserContext context;
  private final Page page;
  private final DevTools devTools;
  private final RequestRecorder tape;
  private final Duration patience;

  LivePage(
      Browser browser,
      LiveProxy gateway,
      Access access,
      @Nullable String state,
      Duration patience) {
    this.browser = browser;
    this.patience = patience;
    context =
        browser.newContext(
            new Browser.NewContextOptions()
                .setProxy(new Proxy(gateway.address()).setBypass("<-loopback>"))
                .setViewportSize(Tab.WIDTH, Tab.HEIGHT)
                .setLocale("en-US")
                .setTimezoneId("UTC")
                .setAcceptDownloads(false)
                .setServiceWorkers(ServiceWorkerPolicy.BLOCK)
                .setIgnoreHTTPSErrors(access.anyCertificate())
                .setStorageState(Objects.requireNonNullElse(state, "{}")));
    for (String origin : access.origins()) {
      access
          .cookies()
          .forEach(
              (name, value) -> context.addCookies(List.of(new Cookie(name, value).setUrl(origin))));
    }
    context.addInitScript(RESTRAINT);
    page = context.newPage();
    context.onPage(Page::close);
    devTools = new DevTools(context.newCDPSession(page));
    tape = new RequestRecorder(devTools, access);
  }

  boolean isIn(Browser running) {
    return browser.equals(running) && !page.isClosed();
  }

  RequestRecorder tape() {
    return tape;
  }

  /** Goes to an address, and waits for the page to finish. */
  void open(String url, RequestRecorder.Purpose purpose) {
    clear();
    tape.start(purpose);
    page.navigate(
        url,
        new Page.NavigateOptions()
            .setWaitUntil(WaitUntilState.DOMCONTENTLOADED)
            .setTimeout((double) patience.toMillis()));
    settle();
    if (call("scrollThrough()").asBoolean()) {
      settle();
    }
  }

  /** Sends one request with the tab's cookies, and follows no redirect. Empty if it fails. */
  Optional<RequestRecorder.Exchange> send(
      String method, String url, Map<String, String> headers, byte[] body) {
    RequestOptions options =
        RequestOptions.create()
            .setMethod(method)
            .setMaxRedirects(0)
            .setTimeout((double) patience.toMillis());
    headers.forEach(options::setHeader);
    if (body.length > 0) {
      options.setData(body);
    }
    try {
      APIResponse response = context.request().fetch(url, options);
      byte[] bytes = response.body();
      Map<String, String> kept = new TreeMap<>(response.headers());
      response.dispose();
      kept.keySet().removeIf(name -> !RequestRecorder.KEPT_HEADER.matcher(name).matches());
      return bytes.length > RequestRecorder.MAX_MEGABYTES * 1024 * 1024
          ? Optional.empty()
          : Optional.of(
              new RequestRecorder.Exchange(method, url, "", response.status(), kept, () -> bytes));
    } catch (PlaywrightException unanswered) {
      return Optional.empty();
    }
  }

  /** Leaves the page that is open. Without this, a change of fragment would load nothing. */
  void clear() {
    try {
      page.navigate("about:blank");
    } catch (PlaywrightException overtaken) {
      // The browser shows its page about a failed load a moment after the failure.
      page.waitForURL("about:blank");
    }
  }

  void take(Step step) {
    Steps.take(page, step, patience.compareTo(LONGEST_WAIT) < 0 ? patience : LONGEST_WAIT);
    settle();
  }

  /** A page that polls for ever is taken as it is in the end. */
  private void settle() {
    long soon = System.nanoTime() + SHORT_WAIT.toNanos();
    long end = System.nanoTime() + LONGEST_WAIT.toNanos();
    for (int quiet = 0;
        quiet < QUIET_POLLS && System.nanoTime() < end && tape.refusal().isEmpty(); ) {
      page.waitForTimeout(POLL_MILLIS);
      quiet =
          tape.isBusy()
                  || (quiet == QUIET_POLLS - 1
                      && call("isWaiting(" + (System.nanoTime() < soon) + ")").asBoolean(true))
              ? 0
              : quiet + 1;
    }
  }

  PageSummary look() {
    JsonNode seen = call("look()");
    return seen.isObject()
        ? Json.MAPPER.convertValue(seen, PageSummary.class)
        : PageSummary.NOTHING;
  }

  Recording.Size size() {
    JsonNode size = call("sizeAt(%d, %d)".formatted(Tab.WIDTH, Tab.HEIGHT));
    return size.isObject()
        ? Json.MAPPER.convertValue(size, Recording.Size.class)
        : Recording.Size.NONE;
  }

  /** The origin of the page that is open, with its {@code local} and {@code session} storage. */
  JsonNode storage() {
    return call("storage()");
  }

  List<Cookie> cookies() {
    return context.cookies();
  }

  List<Cookie> cookies(String url) {
    return context.cookies(url);
  }

  /** Cookies and local storage, as Playwright saves them. */
  String state() {
    return context.storageState();
  }

  /** Runs in a world of its own. The result is missing if the page was between documents. */
  private JsonNode call(String expression) {
    try {
      JsonNode world =
          devTools.send(
              "Page.createIsolatedWorld",
              Map.of("frameId", tape.topFrame(), "worldName", "curbcut"));
      return devTools
          .send(
              "Runtime.evaluate",
              Map.of(
                  "expression",
                  SCRIPT + "." + expression,
                  "contextId",
                  world.path("executionContextId").asInt(),
                  "awaitPromise",
                  true,
                  "returnByValue",
                  true))
          .at("/result/value");
    } catch (PlaywrightException navigating) {
      return MissingNode.getInstance();
    }
  }
}
