package org.curbcut.crawl;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.DevTools;
import org.curbcut.core.page.Addresses;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Intercepts each request of a live page, and each redirect. It adds the user's headers for the
 * named origins, holds back what a mere visit should not send, and keeps the responses. For the
 * browser's thread only.
 */
final class RequestRecorder {
  private static final Logger LOG = LoggerFactory.getLogger(RequestRecorder.class);
  private static final Set<String> STATIC =
      Set.of("Stylesheet", "Script", "Image", "Font", "Media");
  private static final long MAX_PAGE_BYTES = 200L * 1024 * 1024;

  /** What a navigation is for. */
  enum Purpose {
    /** To look at a page. It may fetch, and post as pages do to read their data. */
    VISIT,
    /** To take the user's own steps, which may send anything. */
    STEPS,
    /** To get a file's bytes, without showing it. */
    FETCH
  }

  private final DevTools devTools;
  private final LinkPolicy policy;
  private final CookieFilter cookieFilter;
  private final Access access;
  private final String topFrame;
  private final List<Exchange> exchanges = new ArrayList<>();
  private final Set<String> underway = new HashSet<>();
  private final ServedCookies cookies;

  /** Files that pages share are asked for once. */
  private final Cache<String, Exchange> shared =
      Caffeine.newBuilder()
          .maximumWeight(100 * 1024 * 1024)
          .<String, Exchange>weigher((url, file) -> file.body().get().length)
          .build();

  private Purpose purpose = Purpose.VISIT;
  private @Nullable Exchange document;
  private String asked = "";
  private @Nullable String refusal;
  private String firstAsked = "";
  private @Nullable String heldRedirect;
  private int documents;
  private long bytes;

  RequestRecorder(DevTools devTools, Access access, LinkPolicy policy, CookieFilter.Sender sender) {
    this.policy = policy;
    this.cookieFilter = new CookieFilter(access, sender);
    this.devTools = devTools;
    this.access = access;
    this.topFrame = devTools.send("Page.getFrameTree").at("/frameTree/frame/id").asText();
    this.cookies = new ServedCookies(devTools, topFrame);
    devTools.on("Fetch.requestPaused", this::paused);
    devTools.on("Network.requestWillBeSent", this::begun);
    devTools.on("Network.loadingFinished", e -> underway.remove(e.path("requestId").asText()));
    devTools.on("Network.loadingFailed", e -> underway.remove(e.path("requestId").asText()));
    devTools.send("Network.enable", Map.of("maxTotalBufferSize", 0));
    devTools.send("Network.setCacheDisabled", Map.of("cacheDisabled", true));
    devTools.send(
        "Fetch.enable",
        Map.of(
            "patterns",
            List.of(Map.of("requestStage", "Request"), Map.of("requestStage", "Response"))));
  }

  void start(Purpose next) {
    purpose = next;
    document = null;
    refusal = null;
    asked = "";
    firstAsked = "";
    heldRedirect = null;
    exchanges.clear();
    underway.clear();
    cookies.clear();
  }

  /** The response that the top frame shows. */
  Optional<Exchange> document() {
    return Optional.ofNullable(document);
  }

  String topFrame() {
    return topFrame;
  }

  /** How many documents the top frame has had. */
  int documents() {
    return documents;
  }

  /** The address that the top frame last asked for. */
  String asked() {
    return asked;
  }

  /** Why the top frame was not given its document. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** The address that the top frame was kept from, since it seems to act or is excluded. */
  @Nullable String heldRedirect() {
    return heldRedirect;
  }

  /** The top frame's document, and all that has been received since. */
  List<Exchange> exchanges() {
    return List.copyOf(exchanges);
  }

  /** The names of the cookies that came with the top frame's documents and redirects. */
  Set<String> cookies() {
    return cookies.names();
  }

  boolean isBusy() {
    return !underway.isEmpty();
  }

  private void begun(JsonNode event) {
    if (event.at("/request/url").asText().startsWith("http")
        && !event.path("type").asText().matches("EventSource|Ping|Media|Other")) {
      underway.add(event.path("requestId").asText());
    }
  }

  private void paused(JsonNode event) {
    PausedRequest request = new PausedRequest(devTools, event);
    try {
      if (event.has("responseErrorReason")) {
        request.resume();
      } else if (event.has("responseStatusCode")) {
        received(request);
      } else {
        sending(request);
      }
    } catch (PlaywrightException gone) {
      LOG.trace("The page gave up a request", gone);
    }
  }

  private void sending(PausedRequest request) {
    String url = request.url();
    boolean top = request.isDocumentOf(topFrame);
    if (top) {
      asked = url;
      if (firstAsked.isEmpty()) {
        firstAsked = url;
      } else if (purpose != Purpose.STEPS && !policy.allowsRedirect(firstAsked, url)) {
        heldRedirect = url;
        refusal =
            "It leads on to "
                + Addresses.withoutQuery(url)
                + ", which may sign out or change something, and was not followed. Name that"
                + " address to visit it.";
        request.fail();
        return;
      }
    }
    Exchange known = request.method().equals("GET") && !top ? shared.getIfPresent(url) : null;
    if ((purpose != Purpose.STEPS && !request.method().matches("GET|HEAD|OPTIONS|POST"))
        || (!top && RequestGuard.holdsBack(request, policy, purpose == Purpose.STEPS))) {
      request.fail();
    } else if (known != null) {
      answer(request, known);
    } else {
      send(request);
    }
  }

  private void send(PausedRequest request) {
    Map<String, String> headers = request.headers();
    // A recording needs the whole file.
    boolean changed = headers.remove("Range") != null;
    if (cookieFilter.applies(request.url(), headers)) {
      cookieFilter
          .send(request, headers)
          .ifPresentOrElse(reply -> answer(request, reply), request::fail);
    } else if (!access.headers().isEmpty() && access.isFor(request.url())) {
      headers.putAll(access.headers());
      request.resumeWith(headers);
    } else if (changed) {
      request.resumeWith(headers);
    } else {
      request.resume();
    }
  }

  private void answer(PausedRequest request, Exchange reply) {
    if (request.isDocumentOf(topFrame) && !reply.headers().containsKey("location")) {
      documents++;
      exchanges.clear();
      document = reply;
    }
    exchanges.add(reply);
    request.fulfil(reply);
  }

  private void received(PausedRequest request) {
    Map<String, String> headers = request.responseHeaders();
    int status = request.status();
    boolean redirects = status / 100 == 3 && headers.containsKey("location");
    boolean top = request.isDocumentOf(topFrame) && !redirects && status != 204;
    if (top) {
      documents++;
      exchanges.clear();
      bytes = 0;
    }
    byte[] body = redirects ? new byte[0] : bytes > MAX_PAGE_BYTES ? null : request.responseBody();
    if (body != null) {
      bytes += body.length;
      Exchange exchange =
          new Exchange(
              request.method(), request.url(), request.posted(), status, headers, () -> body);
      exchanges.add(exchange);
      if (top) {
        document = exchange;
      } else if (status == 200 && STATIC.contains(request.type())) {
        shared.put(exchange.url(), exchange);
      }
    } else if (top) {
      refusal = "It is over " + Exchange.MAX_MEGABYTES + " MB, or has no end.";
    }
    if ((top && (purpose == Purpose.FETCH || body == null))
        || headers.getOrDefault("content-type", "").contains("speculationrules")) {
      request.fail();
    } else {
      request.resume();
    }
  }
}
