package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.RequestForwarder;
import org.curbcut.browser.RequestHead;
import org.curbcut.core.page.Recording;
import org.curbcut.core.store.Blobs;

/** Takes the allowed requests of replays to the site, each distinct one once. Thread-safe. */
public final class AllowedRequests {
  private static final int MOST_FOR_A_PAGE = 100;
  private static final int MOST_TO_A_PATH = 20;
  private static final int MOST_NAMED = 5;

  /** These did nothing, and another page may have a better token. */
  private static final Set<Integer> REFUSALS = Set.of(401, 403, 419);

  private final LiveSession visitor;
  private final List<Allowance> allowances;
  private final Recording.Answer none;
  private final Map<String, Recording.Answer> replies = new HashMap<>();
  private final Map<String, Integer> sent = new TreeMap<>();
  private final Set<String> uncovered = new TreeSet<>();

  public AllowedRequests(LiveSession visitor, List<Allowance> allowances, Blobs blobs) {
    this.none = new Recording.Answer(RequestForwarder.UNANSWERED, Map.of(), blobs.put(new byte[0]));
    this.visitor = visitor;
    this.allowances = allowances;
  }

  /** Some of the requests that could change something, and that no allowance covers. */
  public synchronized List<String> uncovered() {
    return List.copyOf(uncovered);
  }

  /** By method, address and status, how many have been sent. */
  public synchronized Map<String, Integer> sent() {
    return new TreeMap<>(sent);
  }

  /** The requests of one page. */
  public final class ForPage implements RequestForwarder {
    private final Map<String, Recording.Answer> answers = new TreeMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private int total;
    private boolean ended;

    @Override
    public Optional<Recording.Answer> send(RequestHead head, String url, byte[] body) {
      if (body.length < head.bodyLength() || !visitor.isNamed(url)) {
        return Optional.empty();
      }
      String key = Recording.key(head.method(), url, new String(body, UTF_8));
      String name = head.method() + " " + url.replaceFirst("[?#].*", "");
      synchronized (AllowedRequests.this) {
        if (allowances.stream().noneMatch(each -> each.covers(head.method(), url))) {
          if (!head.method().matches("GET|HEAD|OPTIONS") && uncovered.size() < MOST_NAMED) {
            uncovered.add(name);
          }
          return Optional.empty();
        }
        Recording.Answer reply = answers.getOrDefault(key, replies.get(key));
        if (reply == null && !ended && hasRoom(name)) {
          reply = deliver(head, url, body);
          sent.merge(
              name + (reply.equals(none) ? ": no answer" : ": status " + reply.status()),
              1,
              Integer::sum);
          if (!REFUSALS.contains(reply.status())) {
            replies.put(key, reply);
          }
        }
        if (reply != null) {
          answers.put(key, reply);
        }
        return Optional.ofNullable(reply);
      }
    }

    private boolean hasRoom(String name) {
      return counts.merge(name, 1, Integer::sum) <= MOST_TO_A_PATH && ++total <= MOST_FOR_A_PAGE;
    }

    /** Sends nothing more, and gives the answers by {@link Recording#key}. */
    public Map<String, Recording.Answer> end() {
      synchronized (AllowedRequests.this) {
        ended = true;
        return new TreeMap<>(answers);
      }
    }
  }

  private Recording.Answer deliver(RequestHead head, String url, byte[] body) {
    try {
      return visitor.send(head, url, body).orElse(none);
    } catch (InspectionException unanswered) {
      return none;
    }
  }
}
