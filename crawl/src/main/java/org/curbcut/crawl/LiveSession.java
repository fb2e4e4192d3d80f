package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.PlaywrightException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.OwnBrowser;
import org.curbcut.browser.RequestHead;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Waits;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.Recording;
import org.curbcut.core.page.Step;
import org.curbcut.core.row.Failure;
import org.curbcut.core.store.Blobs;
import org.jspecify.annotations.Nullable;

/** Signs in to a live site and records its pages, one at a time and at a polite rate. */
public final class LiveSession implements AutoCloseable {
  private static final Duration MARGIN = Duration.ofSeconds(40);

  /** Those that the sender sets itself, or that would get less than the whole reply. */
  private static final String OWN_HEADERS =
      "host|cookie|content-length|accept-encoding|range|if-.*|(proxy-)?connection";

  private final OwnBrowser browser;
  private final LiveProxy gateway;
  private final Access access;
  private final Duration patience;
  private final Secrets secrets = new Secrets();
  private final SnapshotWriter recorder;
  private @Nullable String state;
  private @Nullable LivePage page;
  private Duration pause;
  private Instant last = Instant.MIN;

  /**
   * Starts nothing yet.
   *
   * @param patience how long a page may take to answer
   * @param pause the least time from the start of one page to that of the next
   */
  public LiveSession(
      OwnBrowser browser,
      AddressRules rules,
      Access access,
      Blobs blobs,
      Duration patience,
      Duration pause) {
    this.browser = browser;
    this.gateway = new LiveProxy(rules);
    this.access = access;
    this.patience = patience;
    this.pause = pause;
    this.recorder = new SnapshotWriter(blobs, secrets);
    this.state = access.storageState();
    access
        .headers()
        .forEach(
            (name, value) -> {
              if (!name.matches(
                  "(?i)accept.*|user-agent|referer|host|origin|content-type|cache-control|pragma|x-requested-with|x-forwarded-.*|sec-.*")) {
                secrets.add(value);
                secrets.add(value.replaceFirst("^\\w+ +", ""));
                secrets.addTokens(value);
              }
            });
    access.cookies().values().forEach(secrets::add);
    access.login().stream()
        .filter(
            step ->
                step.env() != null
                    || String.valueOf(step.fill()).matches("(?i).*(pass|pw|secret|token|code).*"))
        .forEach(step -> secrets.add(requireNonNullElse(step.value(), "")));
    if (state != null) {
      try {
        recorder.learn(Json.MAPPER.readTree(state));
      } catch (JsonProcessingException quotesTheSecrets) {
        throw new InputException("The storage state is not valid JSON.");
      }
    }
  }

  /**
   * Takes the steps that sign in.
   *
   * @throws InputException if one of them fails
   */
  public void signIn() {
    if (access.login().isEmpty()) {
      return;
    }
    try {
      state =
          with(
              access.login().size(),
              live -> {
                take(live, access.login());
                recorder.learn(live);
                return live.state();
              });
    } catch (InspectionException e) {
      throw new InputException(
          "Cannot sign in. " + secrets.scrub(String.valueOf(e.getMessage())), e);
    }
  }

  void slowTo(Duration least) {
    pause = least.compareTo(pause) > 0 ? least : pause;
  }

  RecordedPage visit(String url) {
    return record(url, List.of(Step.to(url)), RequestRecorder.Purpose.VISIT);
  }

  /** The page that these steps end on. The first must be a {@code goto}. */
  RecordedPage reach(List<Step> steps) {
    steps.stream()
        .filter(step -> step.env() != null)
        .forEach(step -> secrets.add(requireNonNullElse(step.value(), "")));
    return record(requireNonNull(steps.get(0).address()), steps, RequestRecorder.Purpose.STEPS);
  }

  /** The response at an address, which is not shown. Empty if there was none. */
  Optional<RequestRecorder.Exchange> fetch(String url) {
    return with(
        1,
        live -> {
          try {
            live.open(url, RequestRecorder.Purpose.FETCH);
          } catch (PlaywrightException expected) {
            // The tape ends the navigation once it has the bytes.
          }
          return live.tape().document();
        });
  }

  /** Whether the user named the origin of this address. */
  boolean isNamed(String url) {
    return access.origins().contains(Addresses.origin(url));
  }

  /** Leaves the last page, which might go on polling the site. */
  public void leavePage() {
    var unused =
        with(
            1,
            live -> {
              live.clear();
              return live;
            });
  }

  /** Sends a replay's request to a named origin, with credentials for their stand-ins. */
  Optional<Recording.Answer> send(RequestHead head, String url, byte[] body) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    head.headers()
        .forEach(
            (name, value) -> headers.put(name, secrets.restore(value, name.equals("referer"))));
    headers.keySet().removeIf(name -> name.matches(OWN_HEADERS));
    headers.putAll(access.headers());
    boolean encoded = headers.getOrDefault("content-type", "").contains("urlencoded");
    byte[] sent = secrets.restore(new String(body, ISO_8859_1), encoded).getBytes(ISO_8859_1);
    String origin = Addresses.origin(url);
    String address = origin + secrets.restore(url.replaceFirst("^[^/]*//[^/]*", ""), true);
    return with(
        1,
        live -> {
          Optional<RequestRecorder.Exchange> reply =
              live.send(head.method(), address, headers, sent);
          recorder.learn(live);
          reply.ifPresent(recorder::learn);
          return reply.map(recorder::answer);
        });
  }

  /** Text with stand-ins for the credentials in it. */
  public String scrub(String text) {
    return secrets.scrub(text);
  }

  Optional<String> trouble(String url) {
    return gateway.trouble(url);
  }

  /** The private hosts that pages were kept from. */
  public Set<String> refused() {
    return gateway.refused();
  }

  private RecordedPage record(String url, List<Step> steps, RequestRecorder.Purpose purpose) {
    try {
      return with(
          steps.size(),
          live -> {
            Trail trail =
                purpose == RequestRecorder.Purpose.STEPS ? take(live, steps) : open(live, url);
            recorder.learn(live);
            return judge(url, live, trail);
          });
    } catch (InspectionException e) {
      if (e.failure() != Failure.PAGE) {
        throw new InputException(String.valueOf(e.getMessage()), e);
      }
      return failed(url, String.valueOf(e.getMessage()), true);
    }
  }

  /** The last load of a document, and the steps that were taken on it. */
  private record Trail(String url, Recording.Seed seed, List<SnapshotWriter.Taken> steps) {}

  private Trail open(LivePage live, String url) {
    Recording.Seed seed = recorder.seed(live, url);
    try {
      live.open(url, RequestRecorder.Purpose.VISIT);
    } catch (PlaywrightException e) {
      // An error status with no body, or a download, has a better explanation than the browser's.
      if (live.tape().document().filter(got -> got.status() >= 400 || !isHtml(got)).isEmpty()) {
        throw new InspectionException(Failure.PAGE, why(live, e), null);
      }
    }
    return new Trail(url, seed, List.of());
  }

  private Trail take(LivePage live, List<Step> steps) {
    Trail trail = new Trail("", Recording.Seed.EMPTY, List.of());
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      String address = step.address();
      int documents = live.tape().documents();
      SnapshotWriter.Taken taken = new SnapshotWriter.Taken(step, live.tape().exchanges().size());
      recorder.learn(live);
      Recording.Seed seed = recorder.seed(live, requireNonNullElse(address, trail.url()));
      try {
        if (address != null) {
          live.open(address, RequestRecorder.Purpose.STEPS);
        } else {
          live.take(step);
        }
      } catch (PlaywrightException e) {
        throw new InspectionException(
            Failure.PAGE, "Step %d (%s) failed. %s".formatted(i + 1, step, why(live, e)), null);
      }
      trail =
          live.tape().documents() > documents
              ? new Trail(requireNonNullElse(address, live.tape().asked()), seed, List.of())
              : new Trail(
                  trail.url(),
                  trail.seed(),
                  Stream.concat(trail.steps().stream(), Stream.of(taken)).toList());
    }
    return trail;
  }

  private String why(LivePage live, PlaywrightException e) {
    return live.tape()
        .refusal()
        .or(() -> gateway.trouble(live.tape().asked()))
        .orElseGet(
            () -> {
              String said = OwnBrowser.describe(e);
              return said
                  + (said.contains("ERR_CERT") ? ". --insecure accepts any certificate." : "");
            });
  }

  private static boolean isHtml(RequestRecorder.Exchange exchange) {
    return exchange.type().isEmpty() || exchange.type().contains("html");
  }

  private RecordedPage judge(String url, LivePage live, Trail trail) {
    RequestRecorder.Exchange document = live.tape().document().orElse(null);
    String refusal =
        live.tape().refusal().or(() -> gateway.trouble(live.tape().asked())).orElse(null);
    if (document == null || refusal != null) {
      return failed(url, requireNonNullElse(refusal, "The server sent no page."), true);
    }
    if (document.status() >= 400) {
      if (document.status() == 429) {
        slowTo(pause.multipliedBy(2).plusSeconds(1));
      }
      return failed(url, "The server answered with status " + document.status() + ".", true);
    }
    if (!isHtml(document)) {
      return failed(url, "It is " + document.type() + ", and Curbcut audits HTML.", false);
    }
    PageSummary look = live.look();
    Optional<String> fault = look.fault(trail.url(), access.signsIn());
    if (fault.isPresent()) {
      return failed(url, fault.get(), true);
    }
    if (access.signsIn() && isTurnedAway(live.tape().exchanges())) {
      return failed(
          url,
          "A request for its data was answered with status 401, so the sign-in failed or has"
              + " ended.",
          true);
    }
    String fragment =
        trail.url().contains("#") ? trail.url().substring(trail.url().indexOf('#')) : "";
    return new RecordedPage(
        recorder.page(
            document.url() + fragment,
            document,
            live.tape().exchanges(),
            live.size(),
            recorder.served(trail.seed(), live, document.url()),
            trail.steps()),
        null,
        true,
        look);
  }

  /** A page may renew its session and ask again, so only the last answer counts. */
  private boolean isTurnedAway(List<RequestRecorder.Exchange> exchanges) {
    Map<String, Integer> statuses = new HashMap<>();
    exchanges.stream()
        .filter(
            each ->
                access.origins().contains(Addresses.origin(each.url()))
                    && !each.url().matches(".*(manifest[^/]*|\\.ico)"))
        .forEach(each -> statuses.put(each.url(), each.status()));
    return statuses.containsValue(401);
  }

  private RecordedPage failed(String url, String why, boolean html) {
    String fault = secrets.scrub("The page was not audited. " + why);
    return new RecordedPage(recorder.failure(url, fault), fault, html, PageSummary.NOTHING);
  }

  private <T> T with(int steps, Function<LivePage, T> work) {
    Duration early =
        Duration.between(
            Instant.now(), last.equals(Instant.MIN) ? Instant.now() : last.plus(pause));
    if (!early.isNegative()) {
      Waits.sleep(early);
    }
    last = Instant.now();
    return browser.call(
        patience.plus(MARGIN).multipliedBy(steps),
        running -> {
          if (page == null || !page.isIn(running)) {
            page = start(running);
          }
          try {
            return work.apply(page);
          } catch (PlaywrightException e) {
            // The tab may have crashed.
            page = null;
            throw new InspectionException(Failure.PAGE, OwnBrowser.describe(e), null);
          }
        });
  }

  private LivePage start(Browser running) {
    try {
      return new LivePage(running, gateway, access, state, patience);
    } catch (PlaywrightException e) {
      throw new InputException(
          "The browser refuses the cookies or the storage state: "
              + secrets.scrub(OwnBrowser.describe(e)));
    }
  }

  @Override
  public void close() {
    browser.close();
    gateway.close();
  }
}
