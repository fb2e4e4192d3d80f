package org.curbcut.browser;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Notes which requests of a replay got no answer that shows what the site would do with them.
 * Requests go by the names that {@link PageEvents#nameOf} gives. Thread-safe.
 */
final class UntestedRequests {
  private final Set<String> answered = ConcurrentHashMap.newKeySet();
  private final Map<String, Untested> untested = new ConcurrentHashMap<>();

  /** Other statuses, such as that for a stale token, say nothing about what was entered. */
  static boolean acceptsOrRejectsInput(int status) {
    return status / 100 == 2 || Set.of(400, 409, 422).contains(status);
  }

  /** {@code othersSent} says whether requests of this name, with other content, were sent. */
  void heldBack(String name, boolean othersSent) {
    untested.putIfAbsent(
        name, new Untested(name, othersSent ? "it differs from those sent" : null));
  }

  void sent(String name, int status) {
    if (status / 100 == 3 || acceptsOrRejectsInput(status)) {
      answered.add(name);
    } else {
      String reason = status == RequestForwarder.UNANSWERED ? "no answer" : "status " + status;
      untested.put(name, new Untested(name, reason));
    }
  }

  /** Those of these requests that stay untested, and any others for which a reason is known. */
  List<Untested> among(Set<String> requests) {
    Stream<Untested> refused = untested.values().stream().filter(each -> each.trouble() != null);
    Stream<Untested> held =
        requests.stream()
            .filter(name -> untested.containsKey(name) || !answered.contains(name))
            .map(name -> untested.getOrDefault(name, new Untested(name, null)));
    return Stream.concat(refused, held)
        .distinct()
        .sorted(
            Comparator.comparing((Untested each) -> each.request().startsWith("GET"))
                .thenComparing(Untested::request))
        .toList();
  }
}
