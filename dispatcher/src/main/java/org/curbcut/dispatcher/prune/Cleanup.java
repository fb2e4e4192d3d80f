package org.curbcut.dispatcher.prune;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.InputException;
import org.curbcut.core.Prefetch;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.CleanupLease;
import org.curbcut.core.store.Hold;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.Uploads;
import org.jspecify.annotations.Nullable;

/** One removal of the evidence and blobs that nothing uses. */
final class Cleanup {
  private final ObjectStore store;
  private final @Nullable CleanupLease lease;
  private final PageFolders folders;
  private final Set<String> used = new HashSet<>();

  /**
   * Finds all that is used.
   *
   * @param lease null for a dry run, which writes nothing
   * @param going the runs whose uses do not count
   * @param now by the store's clock
   * @throws InputException if a record cannot be read
   */
  Cleanup(ObjectStore store, @Nullable CleanupLease lease, Set<String> going, Instant now) {
    this.store = store;
    this.lease = lease;
    this.folders = new PageFolders(store);
    // In the order in which a blob is handed on, so that it is seen with at least one of the three.
    folders.addWithMentions(new Uploads(store).kept(now), used);
    folders.addWithMentions(Hold.allHashes(store, now), used);
    RunStore.all(store).stream().filter(run -> !going.contains(run.id())).forEach(this::mark);
  }

  private void mark(RunStore run) {
    try {
      used.addAll(new RunUses(store, folders, run.id()).find(lease != null));
    } catch (InputException unreadable) {
      // Another process may have deleted it meanwhile.
      if (run.exists()) {
        throw new InputException(
            "No pages or evidence were removed, since it is not known which of them run %s uses. %s Mend that or delete that run, and then prune."
                .formatted(
                    run.id(), String.valueOf(unreadable.getMessage()).replaceFirst("\\.?$", ".")),
            unreadable);
      }
    }
  }

  /** Call it before {@link #removeBlobs}, so that no evidence ever lacks its screenshots. */
  Amount removeEvidence() {
    List<String> removed = new ArrayList<>();
    folders.listings().keySet().stream()
        .filter(owner -> !used.contains(owner))
        .collect(Collectors.groupingBy(CleanupLease::groupOf))
        .forEach(
            (group, owners) ->
                inGroup(
                    group,
                    spared -> {
                      folders.addWithMentions(spared, used);
                      List<String> unused =
                          owners.stream().filter(owner -> !used.contains(owner)).toList();
                      remove(unused.stream(), folders::delete);
                      removed.addAll(unused);
                    }));
    return folders.listings(removed).map(Listing::amount).reduce(Amount.NONE, Amount::plus);
  }

  Amount removeBlobs() {
    List<Amount> removed = new ArrayList<>();
    for (String group : store.list(Blobs.FOLDER)) {
      if (!group.matches("[0-9a-f]{2}")) {
        continue;
      }
      if (lease != null) {
        store.deleteDrafts(Blobs.FOLDER + "/" + group);
      }
      List<ObjectStore.Entry> unused = unusedBlobs(group);
      if (!unused.isEmpty()) {
        inGroup(
            group,
            spared -> {
              unused.removeIf(blob -> spared.contains(blob.name()));
              remove(unused.stream().map(ObjectStore.Entry::key), store::delete);
              removed.add(Amount.of(unused));
            });
      }
    }
    return removed.stream().reduce(Amount.NONE, Amount::plus);
  }

  private List<ObjectStore.Entry> unusedBlobs(String group) {
    List<ObjectStore.Entry> unused = new ArrayList<>();
    store.walk(Blobs.FOLDER + "/" + group, unused::add);
    unused.removeIf(blob -> !Hashes.isHash(blob.name()) || used.contains(blob.name()));
    return unused;
  }

  private void inGroup(String group, Consumer<Set<String>> removal) {
    if (lease == null) {
      removal.accept(Set.of());
    } else {
      lease.inGroup(group, removal);
    }
  }

  private void remove(Stream<String> names, Consumer<String> removal) {
    CleanupLease held = lease;
    if (held != null) {
      Prefetch.each(
          names,
          name -> {
            held.check();
            removal.accept(name);
          });
    }
  }
}
