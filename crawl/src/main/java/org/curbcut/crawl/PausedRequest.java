package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.PlaywrightException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.curbcut.browser.DevTools;
import org.curbcut.browser.InspectionException;
import org.jspecify.annotations.Nullable;

/** A request that Chromium holds, before it is sent or before the page gets its response. */
record PausedRequest(DevTools devTools, JsonNode event) {
  String url() {
    return event.at("/request/url").asText();
  }

  String method() {
    return event.at("/request/method").asText();
  }

  String posted() {
    return event.at("/request/postData").asText();
  }

  String type() {
    return event.path("resourceType").asText();
  }

  boolean isDocumentOf(String frame) {
    return type().equals("Document") && event.path("frameId").asText().equals(frame);
  }

  /** A copy, whose names ignore case. */
  Map<String, String> headers() {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    event
        .at("/request/headers")
        .properties()
        .forEach(each -> headers.put(each.getKey(), each.getValue().asText()));
    return headers;
  }

  int status() {
    return event.path("responseStatusCode").asInt();
  }

  /** The names are in lower case. */
  Map<String, String> responseHeaders() {
    Map<String, String> headers = new TreeMap<>();
    for (JsonNode header : event.path("responseHeaders")) {
      headers.merge(
          header.path("name").asText().toLowerCase(Locale.ROOT),
          header.path("value").asText(),
          (a, b) -> a + ", " + b);
    }
    return headers;
  }

  /** Null if it is too large to keep, or may never end. */
  byte @Nullable [] responseBody() {
    Map<String, String> headers = responseHeaders();
    String length = headers.getOrDefault("content-length", "");
    boolean sized = length.matches("\\d{1,15}");
    if (headers
            .getOrDefault("content-type", "")
            .matches("(?i).*(event-stream|multipart/x-mixed|ndjson).*")
        || (sized ? Long.parseLong(length) > Exchange.MAX_BYTES : type().equals("Media"))) {
      return null;
    }
    try {
      JsonNode reply = devTools.send("Fetch.getResponseBody", Map.of("requestId", id()));
      String body = reply.path("body").asText();
      return reply.path("base64Encoded").asBoolean()
          ? Base64.getDecoder().decode(body)
          : body.getBytes(UTF_8);
    } catch (PlaywrightException | InspectionException unreadable) {
      return null;
    }
  }

  void resume() {
    devTools.send("Fetch.continueRequest", Map.of("requestId", id()));
  }

  void resumeWith(Map<String, String> headers) {
    devTools.send("Fetch.continueRequest", Map.of("requestId", id(), "headers", entries(headers)));
  }

  void fulfil(Exchange reply) {
    devTools.send(
        "Fetch.fulfillRequest",
        Map.of(
            "requestId",
            id(),
            "responseCode",
            reply.status(),
            "responseHeaders",
            entries(reply.headers()),
            "body",
            Base64.getEncoder().encodeToString(reply.body().get())));
  }

  void fail() {
    devTools.send("Fetch.failRequest", Map.of("requestId", id(), "errorReason", "Aborted"));
  }

  private String id() {
    return event.path("requestId").asText();
  }

  private static List<Map<String, String>> entries(Map<String, String> headers) {
    return headers.entrySet().stream()
        .map(each -> Map.of("name", each.getKey(), "value", each.getValue()))
        .toList();
  }
}
