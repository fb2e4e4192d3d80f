package org.curbcut.worker.browser;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.Recording;
import org.curbcut.core.page.Site;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.page.Step;
import org.curbcut.core.row.Failure;
import org.curbcut.core.store.Blobs;
import org.curbcut.worker.inspect.InspectionException;
import org.curbcut.worker.model.Reply;
import org.jspecify.annotations.Nullable;

/** A live page at its own address, answered from what was recorded. */
final class RecordedSite implements Source {
  private static final String SEED = Resources.text(RecordedSite.class, "seed.js");

  private static final Script SIZE = Script.of(RecordedSite.class, "size.js");

  private final Blobs blobs;
  private final Snapshot snapshot;
  private final Recording recording;
  private @Nullable Map<String, Snapshot> members;
  private final AtomicInteger begun = new AtomicInteger();

  RecordedSite(Blobs blobs, Snapshot snapshot) {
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
  public boolean hasFilesOf(Source other) {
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
  public String seed() {
    return "{%s\nplant(%s);}".formatted(SEED, Json.compact(recording.seed()));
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
