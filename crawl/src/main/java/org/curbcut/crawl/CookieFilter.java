package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Keeps the cookies that the user gave from other ports of a named host. Chromium lets nobody take
 * a cookie out of a request, so such a request is sent from outside it.
 */
record CookieFilter(Access access, Sender sender) {
  /** Sends a request with exactly these headers, and follows no redirect. Empty if it fails. */
  interface Sender {
    Optional<Exchange> send(String method, String url, Map<String, String> headers, byte[] body);
  }

  /** The names in {@code headers} must ignore case. */
  boolean applies(String url, Map<String, String> headers) {
    return headers.containsKey("Cookie") && access.sharesCookiesWith(url);
  }

  /** Sends a paused request without those cookies. Empty if it fails, or would never end. */
  Optional<Exchange> send(PausedRequest request, Map<String, String> headers) {
    if (request.type().equals("EventSource")) {
      return Optional.empty();
    }
    Map<String, String> filtered = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    filtered.putAll(headers);
    filtered.put("Cookie", access.withoutGivenCookies(headers.getOrDefault("Cookie", "")));
    String method = request.method();
    String url = request.url();
    String posted = request.posted();
    return sender
        .send(method, url, filtered, posted.getBytes(UTF_8))
        .map(got -> new Exchange(method, url, posted, got.status(), got.headers(), got.body()));
  }
}
