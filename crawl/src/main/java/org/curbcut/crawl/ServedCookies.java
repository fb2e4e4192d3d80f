package org.curbcut.crawl;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.curbcut.browser.DevTools;

/**
 * Notes which cookies come with a frame's documents. Chromium leaves them out of a paused response,
 * and tells of them in an event that may come before that of the request.
 */
final class ServedCookies {
  private final Set<String> documents = new HashSet<>();
  private final Map<String, Set<String>> byRequest = new HashMap<>();

  ServedCookies(DevTools devTools, String frame) {
    devTools.on(
        "Network.requestWillBeSent",
        event -> {
          if (event.path("type").asText().equals("Document")
              && event.path("frameId").asText().equals(frame)) {
            documents.add(event.path("requestId").asText());
          }
        });
    devTools.on("Network.responseReceivedExtraInfo", this::received);
  }

  private void received(JsonNode event) {
    for (Map.Entry<String, JsonNode> header : event.path("headers").properties()) {
      if (header.getKey().equalsIgnoreCase("set-cookie")) {
        Set<String> names =
            byRequest.computeIfAbsent(event.path("requestId").asText(), id -> new HashSet<>());
        header
            .getValue()
            .asText()
            .lines()
            .forEach(line -> names.add(line.split("=", 2)[0].strip()));
      }
    }
  }

  Set<String> names() {
    Set<String> names = new HashSet<>();
    documents.forEach(id -> names.addAll(byRequest.getOrDefault(id, Set.of())));
    return names;
  }

  void clear() {
    documents.clear();
    byRequest.clear();
  }
}
