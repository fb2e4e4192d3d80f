package org.curbcut.dispatcher.prune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.curbcut.dispatcher.prune.SampleRuns.accept;
import static org.curbcut.dispatcher.prune.SampleRuns.assertWhole;
import static org.curbcut.dispatcher.prune.SampleRuns.bytes;
import static org.curbcut.dispatcher.prune.SampleRuns.content;
import static org.curbcut.dispatcher.prune.SampleRuns.finished;
import static org.curbcut.dispatcher.prune.SampleRuns.naming;
import static org.curbcut.dispatcher.prune.SampleRuns.snapshot;
import static org.curbcut.dispatcher.prune.SampleRuns.work;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.InputException;
import org.curbcut.core.Prefetch;
import org.curbcut.core.Settings;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ForwardingStore;
import org.curbcut.core.store.Hold;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.StoreException;
import org.curbcut.core.store.Uploads;
import org.curbcut.dispatcher.Passes;
import org.curbcut.dispatcher.intake.SubmissionKeys;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deleting and pruning beside other processes, on each kind of store. */
abstract class PrunerContract {
  @TempDir Path home;
  private ObjectStore store;

  abstract ObjectStore newStore();

  /** A race is tried at every call, or on a slow store at every so many. */
  abstract int stride();

  @BeforeEach
  void open() {
    store = newStore();
  }

  private Pruner pruner(ObjectStore view) {
    return pruner(view, Duration.ZERO);
  }

  private Pruner pruner(ObjectStore view, Duration clockError) {
    return new Pruner(
        view,
        new Settings(Map.of("CURBCUT_HOME", home.toString())),
        Clock.offset(Clock.systemUTC(), clockError));
  }

  private void delete(ObjectStore view, String id) {
    pruner(view).delete(new RunStore(view, id));
  }

  private boolean has(String content) {
    return new Blobs(store).has(Hashes.of(bytes(content)));
  }

  /** The store as it is seen once this much time has passed on its clock. */
  private ObjectStore after(Duration time) {
    return new ForwardingStore(store) {
      @Override
      public Optional<Instant> modified(String key) {
        return super.modified(key).map(at -> key.endsWith("/clock") ? at.plus(time) : at);
      }
    };
  }

  /**
   * Stops {@code first} before each of its calls in turn, for {@code second} to run until it ends
   * or has to wait.
   */
  private void race(
      Runnable prepare, Consumer<ObjectStore> first, Consumer<ObjectStore> second, Runnable check) {
    int call = 1;
    for (boolean paused = true; paused; call += stride()) {
      store = newStore();
      prepare.run();
      CompletableFuture<Void> yielded = new CompletableFuture<>();
      ObjectStore other =
          new PausingStore(
              store, seen -> seen.startsWith("get cleanups/"), () -> yielded.complete(null));
      FutureTask<Void> task =
          new FutureTask<>(
              () -> {
                try {
                  second.accept(other);
                } finally {
                  yielded.complete(null);
                }
              },
              null);
      PausingStore view =
          new PausingStore(
              store,
              PausingStore.call(call),
              () -> {
                new Thread(task).start();
                yielded.join();
              });
      first.accept(view);
      paused = view.hasPaused();
      if (paused) {
        assertThatCode(task::get).as("at call " + call).doesNotThrowAnyException();
        assertThatCode(check::run).as("at call " + call).doesNotThrowAnyException();
      }
    }
    assertThat(call).isGreaterThan(2 * stride());
  }

  @Test
  void deleteLeavesExactlyWhatOtherRunsUse() {
    finished(store, "kept", "a");
    store.put("reviews/site/000000000.json", naming("decision"));
    Set<String> before = content(store);
    finished(store, "twin", "a");
    finished(store, "other", "b").ownBlobs().put(bytes("a repair"));
    new SubmissionKeys(store).runOf("key", "other");

    delete(store, "twin");
    assertThat(has("a repair")).isTrue();
    delete(store, "other");
    assertThat(content(store)).isEqualTo(before);
    delete(store, "kept");

    assertThat(content(store)).isEmpty();
    assertThat(store.list("reviews/site")).hasSize(1);
  }

  @Test
  void aRunThatBeginsAtAnyPointOfADeletionIsWhole() {
    race(
        () -> finished(store, "old", "a"),
        view -> delete(view, "old"),
        view -> finished(view, "new", "a"),
        () -> assertWhole(store, "new"));
  }

  @Test
  void aRunIsWholeWhereverADeletionInterruptsIt() {
    race(
        () -> finished(store, "old", "a"),
        view -> finished(view, "new", "a"),
        view -> delete(view, "old"),
        () -> assertWhole(store, "new"));
  }

  @Test
  void aWorkerKeepsAScreenshotThatAnotherPageHad() {
    Runnable prepare =
        () -> {
          finished(store, "old", "a");
          Passes.begin(accept(store, "new", "b"), true, false);
        };
    Consumer<ObjectStore> work = view -> work(view, new RunStore(view, "new"), "shot a");
    Runnable check =
        () -> {
          assertWhole(store, "new");
          assertThat(has("page a")).isFalse();
        };

    race(prepare, view -> delete(view, "old"), work, check);
    if (stride() == 1) {
      race(prepare, work, view -> delete(view, "old"), check);
    }
  }

  @Test
  void twoDeletionsAtOnceRemoveWhatTheirRunsShared() {
    race(
        () -> Stream.of("one", "two").forEach(id -> finished(store, id, "a")),
        view -> delete(view, "one"),
        view -> delete(view, "two"),
        () -> assertThat(content(store)).isEmpty());
  }

  @Test
  void aDeletionThatIsKilledAnywhereIsFinishedByPrune() {
    int call = 1;
    for (boolean killed = true; killed; call += stride()) {
      store = newStore();
      finished(store, "old", "a");
      killed = deleteAndDie("old", PausingStore.call(call));
      boolean begun = new RunStore(store, "old").isDeleted();

      pruner(store).prune(null, false);

      if (begun) {
        assertThat(content(store)).as("killed at call " + call).isEmpty();
      } else {
        assertWhole(store, "old");
      }
    }
  }

  private boolean deleteAndDie(String id, Predicate<String> point) {
    List<PausingStore> view = new ArrayList<>();
    view.add(new PausingStore(store, point, () -> view.get(0).kill()));
    Throwable failure = catchThrowable(() -> delete(view.get(0), id));
    assertThat(failure == null || failure instanceof StoreException)
        .as(String.valueOf(failure))
        .isTrue();
    return view.get(0).hasPaused();
  }

  @Test
  void aDeadCleanupHoldsNobodyUp() {
    finished(store, "old", "a");
    assertThat(
            deleteAndDie(
                "old",
                call ->
                    call.endsWith(Hashes.of(bytes("page a"))) && call.startsWith("delete blobs/")))
        .isTrue();
    assertThat(pruner(store).isDeleting("old")).isTrue();

    finished(after(Duration.ofMinutes(2)), "new", "a");
    delete(store, "old");

    assertWhole(store, "new");
    assertThat(pruner(store).isDeleting("old")).isFalse();
    assertThat(store.list("cleanups")).isEmpty();
  }

  @Test
  void ofAResumeAndADeletionOneGivesWay() {
    RunStore run = finished(store, "run", "a");
    ObjectStore deleter =
        new PausingStore(
            store, call -> call.startsWith("put deleted/"), () -> Passes.begin(run, true, false));

    assertThatThrownBy(() -> delete(deleter, "run")).hasMessageContaining("Cancel it first");
    assertThat(pruner(store).prune(Duration.ZERO, false).running()).containsExactly("run");
    assertWhole(store, "run");

    Passes.cancel(run);
    ObjectStore resumer =
        new PausingStore(
            store,
            call -> call.startsWith("putIfAbsent runs/run/passes"),
            () -> delete(store, "run"));
    assertThatThrownBy(() -> Passes.begin(new RunStore(resumer, "run"), true, false))
        .hasMessageContaining("deleted");
    pruner(store).finishDeletions();
    assertThat(content(store)).isEmpty();
  }

  @Test
  void aRunIsNotPrunedWhileItsCommandWritesItsFiles() {
    finished(store, "run", "a");
    try (Hold hold = new Hold(store)) {
      hold.keepRun("run");
      assertThat(pruner(store).prune(Duration.ZERO, false).running()).containsExactly("run");
      assertWhole(store, "run");
    }

    assertThat(pruner(store).prune(Duration.ZERO, false).runs()).containsExactly("run");
  }

  @Test
  void holdsAndUploadsLapseByTheStoresClockAlone() {
    new Uploads(store).keep(new Blobs(store).put(bytes("upload")));
    try (Hold hold = new Hold(store)) {
      new Blobs(hold.store()).put(bytes("held"));

      pruner(store, Duration.ofDays(400)).prune(null, false);
      assertThat(List.of("upload", "held")).allMatch(this::has);

      // The cleanup's own lease is renewed before each removal, so only the others lapse.
      Pruner later =
          pruner(
              new ForwardingStore(store) {
                @Override
                public Optional<Instant> modified(String key) {
                  boolean ofCleanup =
                      store.list("cleanups").stream()
                          .anyMatch(name -> key.contains(name.replace(".json", "")));
                  return super.modified(key)
                      .map(at -> ofCleanup ? at.plus(Duration.ofHours(2)) : at);
                }
              },
              Duration.ofDays(-400));
      later.prune(null, false);
      assertThat(content(store)).isEmpty();
      assertThatThrownBy(() -> hold.store().put("runs/r/manifest.json", naming("")))
          .hasMessageContaining("took it for dead");
    }
  }

  @Test
  void whatATaskWritesAfterItsRunIsDeletedGoesToo() {
    RunStore run = finished(store, "old", "a");
    String page = snapshot(run);
    delete(store, "old");
    store.put("runs/old/traces/t.json", naming(new Blobs(store).keptWith(page).put(bytes("late"))));

    pruner(store).finishDeletions();
    assertThat(content(store)).isEmpty();
    pruner(store, Duration.ofHours(2)).finishDeletions();

    assertThat(store.list("deleted")).isEmpty();
  }

  @Test
  void aDryRunChangesNothingAndCountsWhatGoes() {
    finished(store, "old", "a");
    accept(store, "starting", "b");
    Set<String> before = content(store);
    PausingStore watched =
        new PausingStore(store, call -> call.matches("(put|delete).*"), () -> {});

    assertThat(pruner(watched).prune(Duration.ofDays(1), true).total()).isEqualTo(Amount.NONE);
    Pruned dry = pruner(watched).prune(Duration.ZERO, true);
    assertThat(watched.hasPaused()).isFalse();
    Pruned real = pruner(store).prune(Duration.ZERO, false);

    assertThat(dry.runs()).containsExactly("old");
    assertThat(real).usingRecursiveComparison().ignoringFields("dryRun").isEqualTo(dry);
    assertThat(real.total().objects()).isEqualTo(before.size() - content(store).size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"format\": 2}", "{\"format\": 1, \"scree", "null", ""})
  void anUnreadableRecordStopsTheCleanup(String damaged) {
    String page = snapshot(finished(store, "kept", "a"));
    new Blobs(store).put(bytes("unused"));
    Set<String> before = content(store);

    for (String key :
        List.of(
            "runs/kept/manifest.json",
            "runs/kept/traces/t.json",
            "evidence/" + page + "/probe-0.json",
            "blobs/" + page.substring(0, 2) + "/" + page)) {
      byte[] whole = store.get(key).orElseThrow();
      store.put(key, bytes(damaged));
      assertThatThrownBy(() -> pruner(store).prune(null, false))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("run kept");
      store.put(key, whole);
    }

    assertThat(content(store)).isEqualTo(before);
  }

  @Test
  void aLargeRunIsReadAgainOnlyWhenItHasChanged() {
    finished(store, "large", "a");
    Prefetch.each(
        IntStream.range(0, 500).boxed(),
        row -> store.put("runs/large/rows/" + row + "-1.json", naming("")));
    pruner(store).prune(null, false);
    PausingStore watched =
        new PausingStore(
            store, call -> call.matches("get (runs/large/(rows|traces)|evidence)/.*"), () -> {});

    pruner(watched).prune(null, false);
    assertThat(watched.hasPaused()).isFalse();
    assertWhole(store, "large");

    store.put("runs/large/rows/0-2.json", naming(new Blobs(store).put(bytes("a judge's"))));
    pruner(store).prune(null, false);
    assertThat(has("a judge's")).isTrue();
  }
}
