package org.curbcut.worker.browser;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.curbcut.core.Settings;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.row.Failure;
import org.curbcut.core.store.Blobs;
import org.curbcut.worker.inspect.InspectionException;
import org.jspecify.annotations.Nullable;

/** A node's browsers, started when there is demand and replaced when they end. Thread-safe. */
public final class Browsers implements AutoCloseable {
  private final Settings settings;
  private final Blobs blobs;
  private final int limit;
  private final Consumer<String> notices;
  private final Counter restarts;
  private final List<Chromium> running = new ArrayList<>();
  private volatile @Nullable String version;
  private boolean closed;

  public Browsers(
      Settings settings, Blobs blobs, MeterRegistry metrics, int limit, Consumer<String> notices) {
    this.settings = settings;
    this.blobs = blobs;
    this.limit = limit;
    this.notices = notices;
    this.restarts = metrics.counter("curbcut.browser.restarts");
  }

  /** Chromium's version. Starts a browser if none has run yet. */
  public String version() {
    String known = version;
    if (known == null) {
      try {
        known = choose().version();
      } catch (BrowserLostException e) {
        throw new InspectionException(Failure.BROWSER, "The browser ended as it started.", e);
      }
      version = known;
    }
    return known;
  }

  /** Waits until a browser runs. */
  public void awaitOne() {
    version = choose().version();
  }

  /**
   * Loads a saved page in a new tab, which shares no storage with any other.
   *
   * @param snapshot the blob that holds the page's {@link Snapshot}
   * @param deadline the longest that any one call to the tab may take
   */
  public Tab open(String snapshot, Duration deadline) {
    return open(snapshot, deadline, Opening.PLAIN);
  }

  /** As above, opened in the given way. */
  public Tab open(String snapshot, Duration deadline, Opening opening) {
    SavedSite site = new SavedSite(blobs, blobs.getRecord(snapshot, Snapshot.class));
    return new Tab(choose(), site, blobs, deadline, opening).load();
  }

  /** A browser costs a second and 400 MB, so another starts only when calls queue at all others. */
  private synchronized Chromium choose() {
    if (closed) {
      throw new InspectionException(Failure.BROWSER, "The browser was shut down.", null);
    }
    int before = running.size();
    running.removeIf(Chromium::hasEnded);
    restarts.increment(before - running.size());
    boolean crowded = running.stream().allMatch(b -> b.backlog() > 1);
    if (running.isEmpty() || (crowded && running.size() < limit)) {
      running.add(new Chromium(settings, notices));
    }
    return Collections.min(running, Comparator.comparingInt(b -> b.tabs().get()));
  }

  @Override
  public void close() {
    List<Chromium> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(running);
      running.clear();
    }
    all.forEach(Chromium::end);
  }
}
