package org.curbcut.dispatcher.prune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.page.AssetIndex;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Limits;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.RunState;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.Hold;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.Passes;

/** Stores runs of one page as a command and a worker do, with all content made from one word. */
final class SampleRuns {
  private SampleRuns() {}

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  /** A run that has not begun. Every page has the same style sheet. */
  static RunStore accept(ObjectStore store, String id, String word) {
    try (Hold hold = new Hold(store)) {
      Blobs blobs = new Blobs(hold.store());
      blobs.expect(Stream.of(Hashes.of(bytes("style"))));
      String assets = blobs.putRecord(AssetIndex.of(Map.of("a.css", blobs.put(bytes("style")))));
      Snapshot page =
          new Snapshot(blobs.put(bytes("page " + word)), "text/html", List.of(), assets);
      Manifest.Page listed =
          new Manifest.Page(
              "p1", "n", page.document(), blobs.putRecord(page), null, List.of("1.1.1"));
      new RunStore(hold.store(), id)
          .create(
              new Manifest(id, Instant.now(), "0", "audit", "", null, false, List.of(listed)),
              new Brief(List.of(Condition.of(Method.AXE, null)), Limits.DEFAULT, "", Map.of()),
              null);
    }
    return new RunStore(store, id);
  }

  static String snapshot(RunStore run) {
    return run.manifest().pages().get(0).snapshot();
  }

  /** Uses the page's evidence if there is some, else takes a screenshot. Then stores a trace. */
  static void work(ObjectStore store, RunStore run, String screenshot) {
    String page = snapshot(run);
    String key = "evidence/" + page + "/probe-0.json";
    byte[] evidence = store.get(key).orElse(null);
    if (evidence == null) {
      evidence = naming(new Blobs(store).keptWith(page).put(bytes(screenshot)));
      store.put(key, evidence);
    }
    store.put("runs/" + run.id() + "/traces/t.json", evidence);
  }

  static byte[] naming(String screenshot) {
    return Json.encode(Map.of("screenshot", screenshot));
  }

  static RunStore finished(ObjectStore store, String id, String word) {
    RunStore run = accept(store, id, word);
    RunState pass = Passes.begin(run, true, false);
    work(store, run, "shot " + word);
    Passes.end(run, pass);
    return run;
  }

  static void assertWhole(ObjectStore store, String id) {
    Blobs blobs = new Blobs(store);
    String page = snapshot(new RunStore(store, id));
    Snapshot snapshot = blobs.getRecord(page, Snapshot.class);
    Set<String> needed =
        new HashSet<>(blobs.getRecord(snapshot.assets(), AssetIndex.class).files().values());
    needed.add(snapshot.document());
    needed.addAll(Hashes.within(store.get("runs/" + id + "/traces/t.json").orElseThrow()));
    needed.addAll(Hashes.within(store.get("evidence/" + page + "/probe-0.json").orElseThrow()));
    assertThat(needed).as("the blobs of run " + id).allMatch(blobs::has);
  }

  /** The keys of all content, less the notes of deletions and leases. */
  static Set<String> content(ObjectStore store) {
    Set<String> keys = new TreeSet<>();
    Stream.of("blobs", "evidence", "pins", "runs", "submissions")
        .forEach(folder -> store.walk(folder, entry -> keys.add(entry.key())));
    return keys;
  }
}
