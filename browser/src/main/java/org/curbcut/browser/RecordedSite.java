package org.curbcut.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.curbcut.core.Json;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.Recording;
import org.curbcut.core.page.Site;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.page.Step;
import org.curbcut.core.row.Failure;
import org.curbcut.core.store.Blobs;
import org.jspecify.annotations.Nullable;

/** A live page at its own address, answered from what was recorded. */
final class RecordedSite implements StoredSite {
  private static final String SEED = Script.standalone(RecordedSite.class, "seed");

  /** Tells the probe of forms that a reply is the server's own to this very request. */
  private static final String ANSWERED = "curbcut-answered";

  private static final Script SIZE = Script.of(RecordedSite.class, "size");

  private final Blobs blobs;
  private final Snapshot snapshot;
  private final Recording recording;
  private @Nullable Map<String, Snapshot> members;
  private final AtomicInteger begun = new AtomicInteger();

  private final RequestForwarder outlet;

  /** By name, the requests that had a telling answer, and those that had none. */
  private final Set<String> answered = ConcurrentHashMap.newKeySet();

  private final Map<String, Untested> untested = new ConcurrentHashMap<>();

  RecordedSite(Blobs blobs, Snapshot snapshot, RequestForwarder outlet) {
    this.outlet = outlet;
    this.blobs = blobs;
    this.snapshot = snapshot;
    this.recording = blobs.getRecord(snapshot.assets(), Recording.class);
    String fault = recording.fault();
    if (fault != null) {
      throw new InspectionException(Failure.PAGE, fault, null);
    }
  }

  @Override
  public Snapshot snapshot() {
    return snapshot;
  }

  @Override
  public String pageUrl() {
    return requireNonNull(snapshot.address());
  }

  @Override
  public byte[] source() {
    return blobs.get(snapshot.document());
  }

  @Override
  public boolean hasFilesOf(StoredSite other) {
    return snapshot.assets().equals(other.snapshot().assets());
  }

  @Override
  public synchronized Optional<Snapshot> page(String url) {
    if (members == null) {
      String site = snapshot.site();
      members = new HashMap<>();
      for (Snapshot member :
          site == null ? List.of(snapshot) : blobs.getRecord(site, Site.class).members()) {
        if (member.address() != null) {
          members.put(Addresses.canonical(member.address()), member);
        }
      }
    }
    return Optional.ofNullable(members.get(Addresses.canonical(url)));
  }

  @Override
  public Optional<Reply> answer(String method, String url, String body) {
    return recording
        .find(method.equals("HEAD") ? "GET" : method, url, body, begun.get())
        .map(answer -> new Reply(answer.status(), answer.headers(), blobs.get(answer.body())));
  }

  @Override
  public Optional<Reply> receive(RequestHead head, String url, byte[] body) {
    String text = new String(body, UTF_8);
    String key = Recording.key(head.method(), url, text);
    Optional<Reply> nearest = answer(head.method(), url, text);
    Optional<Recording.Answer> own =
        recording.visited(key) || (head.method().equals("GET") && nearest.isPresent())
            ? Optional.empty()
            : Optional.ofNullable(recording.allowed().get(key))
                .or(() -> outlet.send(head, url, body));
    String name = PageEvents.nameOf(head.method(), url);
    if (own.isEmpty()) {
      if (!head.method().equals("GET") || nearest.isEmpty()) {
        untested.putIfAbsent(
            name, new Untested(name, wasSent(name) ? "it differs from those sent" : null));
      }
      return nearest;
    }
    int status = own.get().status();
    if (status / 100 == 3 || isTelling(status)) {
      answered.add(name);
    } else {
      untested.put(
          name,
          new Untested(
              name, status == RequestForwarder.UNANSWERED ? "no answer" : "status " + status));
    }
    return status == RequestForwarder.UNANSWERED ? Optional.empty() : own.map(this::marked);
  }

  private boolean wasSent(String name) {
    return recording.allowed().keySet().stream()
        .anyMatch(key -> key.replaceFirst("^(\\S+ [^? ]*).*", "$1").equals(name));
  }

  /** Other statuses, such as that of a stale token, say nothing of what was entered. */
  private static boolean isTelling(int status) {
    return status / 100 == 2 || Set.of(400, 409, 422).contains(status);
  }

  private Reply marked(Recording.Answer answer) {
    Map<String, String> headers = new HashMap<>(answer.headers());
    if (isTelling(answer.status())) {
      headers.put(ANSWERED, "true");
    }
    return new Reply(answer.status(), headers, blobs.get(answer.body()));
  }

  @Override
  public List<Untested> untested(Set<String> requests) {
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

  @Override
  public String seed() {
    return "%s.plant(%s)".formatted(SEED, Json.compact(recording.seed()));
  }

  @Override
  public void rewind() {
    begun.set(0);
  }

  @Override
  public void resume(Tab tab) {
    for (Step step : recording.steps()) {
      begun.incrementAndGet();
      try {
        tab.act(page -> Steps.take(page, step, Steps.PATIENCE));
      } catch (ScriptException e) {
        throw new InspectionException(
            Failure.PAGE,
            "The step at " + step + " fails on the recorded page: " + e.getMessage(),
            e);
      }
      tab.settle();
      Arrival.hurry(tab);
    }
    checkWhole(tab);
  }

  /** A page that did not come back as it was recorded would pass for lack of content. */
  private void checkWhole(Tab tab) {
    // At another size, a page may well hold less.
    JsonNode size = tab.call(SIZE, "sizeAt", Tab.WIDTH, Tab.HEIGHT);
    if (size.isObject()
        && Json.MAPPER.convertValue(size, Recording.Size.class).fallsShortOf(recording.size())) {
      throw new InspectionException(
          Failure.PAGE,
          "The page was not audited. Its replay has under half of the content that it had live, so"
              + " it needs something that was not recorded.",
          null);
    }
  }
}
