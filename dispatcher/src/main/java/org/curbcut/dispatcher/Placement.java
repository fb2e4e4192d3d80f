package org.curbcut.dispatcher;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.curbcut.core.message.Task;

/**
 * Chooses the partition of each task of a run. A new page goes where the fewest tasks wait, so a
 * fast node gets more. Tasks that need no model stay together, so that one node reads their
 * evidence.
 */
final class Placement {
  /** How far a partition may be ahead of the emptiest before a page leaves it. */
  private static final int SLACK = 1;

  private static final class Home {
    int partition;
    int tasks;
  }

  private final int[] waiting;
  private final long[] lastUsed;
  private final Map<String, Home> homes = new HashMap<>();
  private long placed;

  /** {@code seed} sets where a run begins, so that small runs do not all meet in one partition. */
  Placement(int partitions, int seed) {
    this.waiting = new int[partitions];
    this.lastUsed = new long[partitions];
    // A node owns neighbouring partitions, so the first pages are spread far apart.
    for (int i = 0; i < partitions; i++) {
      lastUsed[(Math.floorMod(seed, partitions) + i) % partitions] =
          Integer.toUnsignedLong(Integer.reverse(i)) - (1L << Integer.SIZE);
    }
  }

  /** {@code slow} says that the task may wait for a model, so balance matters more than a load. */
  int place(Task task, boolean slow) {
    int emptiest =
        IntStream.range(0, waiting.length)
            .boxed()
            .min(
                Comparator.<Integer>comparingInt(each -> waiting[each])
                    .thenComparingLong(each -> lastUsed[each]))
            .orElseThrow();
    Home home = homes.computeIfAbsent(task.page(), page -> new Home());
    if (home.tasks == 0 || (slow && waiting[home.partition] > waiting[emptiest] + SLACK)) {
      home.partition = emptiest;
    }
    home.tasks++;
    waiting[home.partition]++;
    lastUsed[home.partition] = placed++;
    return home.partition;
  }

  /** Notes that a task is over. */
  void remove(Task task, int partition) {
    waiting[partition]--;
    homes.computeIfPresent(task.page(), (page, home) -> --home.tasks == 0 ? null : home);
  }
}
