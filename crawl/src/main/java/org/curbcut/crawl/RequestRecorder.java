package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.curbcut.browser.DevTools;
import org.curbcut.browser.InspectionException;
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

  /** The address that the top frame was kept from, since it seems to act. */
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
    String id = event.path("requestId").asText();
    try {
      if (event.has("responseErrorReason")) {
        devTools.send("Fetch.continueRequest", Map.of("requestId", id));
      } else if (event.has("responseStatusCode")) {
        received(id, event);
      } else {
        sending(id, event);
      }
    } catch (PlaywrightException gone) {
      LOG.trace("The page gave up a request", gone);
    }
  }

  private boolean isTop(JsonNode event) {
    return event.path("resourceType").asText().equals("Document")
        && event.path("frameId").asText().equals(topFrame);
  }

  private void sending(String id, JsonNode event) {
    String url = event.at("/request/url").asText();
    String method = event.at("/request/method").asText();
    if (isTop(event)) {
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
        fail(id);
        return;
      }
    }
    Exchange known = method.equals("GET") && !isTop(event) ? shared.getIfPresent(url) : null;
    if ((purpose != Purpose.STEPS && !method.matches("GET|HEAD|OPTIONS|POST"))
        || (!isTop(event) && RequestGuard.holdsBack(event, policy, purpose == Purpose.STEPS))) {
      fail(id);
    } else if (known != null) {
      fulfil(id, known);
    } else {
      Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      event
          .at("/request/headers")
          .properties()
          .forEach(each -> headers.put(each.getKey(), each.getValue().asText()));
      // A recording needs the whole file.
      boolean changed = headers.remove("Range") != null;
      if (cookieFilter.applies(url, headers)) {
        cookieFilter
            .send(event, headers)
            .ifPresentOrElse(reply -> relay(id, event, reply), () -> fail(id));
        return;
      }
      if (!access.headers().isEmpty() && access.isFor(url)) {
        headers.putAll(access.headers());
        changed = true;
      }
      devTools.send(
          "Fetch.continueRequest",
          changed ? Map.of("requestId", id, "headers", entries(headers)) : Map.of("requestId", id));
    }
  }

  private void relay(String id, JsonNode event, Exchange reply) {
    if (isTop(event) && !reply.headers().containsKey("location")) {
      documents++;
      exchanges.clear();
      document = reply;
    }
    fulfil(id, reply);
  }

  private void fulfil(String id, Exchange reply) {
    exchanges.add(reply);
    devTools.send(
        "Fetch.fulfillRequest",
        Map.of(
            "requestId",
            id,
            "responseCode",
            reply.status(),
            "responseHeaders",
            entries(reply.headers()),
            "body",
            Base64.getEncoder().encodeToString(reply.body().get())));
  }

  private static List<Map<String, String>> entries(Map<String, String> headers) {
    return headers.entrySet().stream()
        .map(each -> Map.of("name", each.getKey(), "value", each.getValue()))
        .toList();
  }

  private void received(String id, JsonNode event) {
    Map<String, String> headers = new TreeMap<>();
    for (JsonNode header : event.path("responseHeaders")) {
      headers.merge(
          header.path("name").asText().toLowerCase(Locale.ROOT),
          header.path("value").asText(),
          (a, b) -> a + ", " + b);
    }
    int status = event.path("responseStatusCode").asInt();
    boolean redirects = status / 100 == 3 && headers.containsKey("location");
    boolean top = isTop(event) && !redirects && status != 204;
    if (top) {
      documents++;
      exchanges.clear();
      bytes = 0;
    }
    byte[] body = redirects ? new byte[0] : body(id, event, headers);
    if (body != null) {
      bytes += body.length;

      JsonNode request = event.path("request");
      Exchange exchange =
          new Exchange(
              request.path("method").asText(),
              request.path("url").asText(),
              request.path("postData").asText(),
              status,
              headers,
              () -> body);
      exchanges.add(exchange);
      if (top) {
        document = exchange;
      } else if (status == 200 && STATIC.contains(event.path("resourceType").asText())) {
        shared.put(exchange.url(), exchange);
      }
    } else if (top) {
      refusal = "It is over " + Exchange.MAX_MEGABYTES + " MB, or has no end.";
    }
    if ((top && (purpose == Purpose.FETCH || body == null))
        || headers.getOrDefault("content-type", "").contains("speculationrules")) {
      fail(id);
    } else {
      devTools.send("Fetch.continueRequest", Map.of("requestId", id));
    }
  }

  /** Null if it is too large to keep, or may never end. */
  private byte @Nullable [] body(String id, JsonNode event, Map<String, String> headers) {
    String length = headers.getOrDefault("content-length", "");
    boolean sized = length.matches("\\d{1,15}");
    if (bytes > MAX_PAGE_BYTES
        || headers
            .getOrDefault("content-type", "")
            .matches("(?i).*(event-stream|multipart/x-mixed|ndjson).*")
        || (sized
            ? Long.parseLong(length) > Exchange.MAX_BYTES
            : event.path("resourceType").asText().equals("Media"))) {
      return null;
    }
    try {
      JsonNode reply = devTools.send("Fetch.getResponseBody", Map.of("requestId", id));
      String body = reply.path("body").asText();
      return reply.path("base64Encoded").asBoolean()
          ? Base64.getDecoder().decode(body)
          : body.getBytes(UTF_8);
    } catch (PlaywrightException | InspectionException unreadable) {
      return null;
    }
  }

  private void fail(String id) {
    devTools.send("Fetch.failRequest", Map.of("requestId", id, "errorReason", "Aborted"));
  }
}
