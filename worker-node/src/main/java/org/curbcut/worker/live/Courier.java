package org.curbcut.worker.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.curbcut.core.page.Recording;
import org.curbcut.worker.browser.Outlet;
import org.curbcut.worker.browser.RequestHead;
import org.curbcut.worker.inspect.InspectionException;

/** Takes the allowed requests of replays to the site, each distinct one once. Thread-safe. */
final class Courier {
  private static final int MOST_FOR_A_PAGE = 100;
  private static final int MOST_TO_A_PATH = 20;

  private final Visitor visitor;
  private final List<Allowance> allowances;
  private final Map<String, Optional<Recording.Answer>> replies = new HashMap<>();
  private final Map<String, Integer> sent = new TreeMap<>();

  Courier(Visitor visitor, List<Allowance> allowances) {
    this.visitor = visitor;
    this.allowances = allowances;
  }

  /** By method and address, how many have been sent. */
  synchronized Map<String, Integer> sent() {
    return new TreeMap<>(sent);
  }

  /** The requests of one page. */
  final class Round implements Outlet {
    private final Map<String, Recording.Answer> answers = new TreeMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private int total;
    private boolean ended;

    @Override
    public Optional<Recording.Answer> send(RequestHead head, String url, byte[] body) {
      if (body.length < head.bodyLength()
          || !visitor.isNamed(url)
          || allowances.stream().noneMatch(each -> each.covers(head.method(), url))) {
        return Optional.empty();
      }
      String key = Recording.key(head.method(), url, new String(body, UTF_8));
      String name = head.method() + " " + url.replaceFirst("[?#].*", "");
      synchronized (Courier.this) {
        if (!ended && !replies.containsKey(key) && hasRoom(name)) {
          sent.merge(name, 1, Integer::sum);
          replies.put(key, deliver(head, url, body));
        }
        Optional<Recording.Answer> reply = replies.getOrDefault(key, Optional.empty());
        reply.ifPresent(answer -> answers.put(key, answer));
        return reply;
      }
    }

    private boolean hasRoom(String name) {
      return counts.merge(name, 1, Integer::sum) <= MOST_TO_A_PATH && ++total <= MOST_FOR_A_PAGE;
    }

    /** Sends nothing more, and gives the answers by {@link Recording#key}. */
    Map<String, Recording.Answer> end() {
      synchronized (Courier.this) {
        ended = true;
        return new TreeMap<>(answers);
      }
    }
  }

  private Optional<Recording.Answer> deliver(RequestHead head, String url, byte[] body) {
    try {
      return visitor.send(head, url, body);
    } catch (InspectionException unanswered) {
      return Optional.empty();
    }
  }
}
