package org.curbcut.core.page;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * What a live page received while it loaded, less credentials. Probes and models work on a replay
 * of it, and so cannot reach the site.
 *
 * @param answers by {@link #key}
 * @param seed what the page's scripts could read as it began to load
 * @param steps those that were taken on the page after it had loaded
 * @param fault why the page cannot be audited; null if it can
 */
public record Recording(
    Map<String, Answer> answers, Seed seed, List<Step> steps, @Nullable String fault) {

  /** A response, whose body is a blob. */
  public record Answer(int status, Map<String, String> headers, String body) {}

  /** Cookies that are open to scripts, and web storage. */
  public record Seed(
      Map<String, String> cookies, Map<String, String> local, Map<String, String> session) {
    public static final Seed EMPTY = new Seed(Map.of(), Map.of(), Map.of());
  }

  /** Names a request. */
  public static String key(String method, String url, String body) {
    return method
        + " "
        + url.replaceFirst("#.*", "")
        + (body.isEmpty() ? "" : " " + Hashes.of(body));
  }

  /** The answer to this request, or else to one that differs only in its body or a time stamp. */
  public Optional<Answer> find(String method, String url, String body) {
    String wanted = loosely(key(method, url, ""));
    return Optional.ofNullable(answers.get(key(method, url, body)))
        .or(
            () ->
                answers.entrySet().stream()
                    .filter(entry -> loosely(entry.getKey()).equals(wanted))
                    .map(Map.Entry::getValue)
                    .findFirst());
  }

  private static String loosely(String key) {
    return key.replaceFirst(" [0-9a-f]{64}$", "").replaceAll("([?&=])[\\d.]{10,}(?=&|$)", "$1");
  }
}
