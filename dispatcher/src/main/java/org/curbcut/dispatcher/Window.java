package org.curbcut.dispatcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Task;
import org.curbcut.core.message.TaskQueue.Placed;
import org.curbcut.core.row.Row;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.run.RunState;
import org.curbcut.core.runstore.RunStore;

/** The tasks of one pass that are not yet answered, of which a bounded number are out at a time. */
final class Window {
  /** Pages whose tasks alternate: enough to keep browsers busy, few enough to stay in caches. */
  private static final int PAGES_AT_ONCE = 16;

  private static final int LONGEST_QUIET = 64;

  private final int pass;
  private final int size;
  private final Iterator<Task> waiting;
  private final Map<String, Integer> done;
  private final Map<String, Placed> out = new LinkedHashMap<>();
  private final List<Placed> unsent = new ArrayList<>();
  private final Placement placement;
  private final Set<String> slow;
  private int unreleased;
  private int quietRounds;

  Window(RunStore run, RunState state, int size, int partitions) {
    this.pass = state.pass();
    this.size = size;
    this.done = new HashMap<>(run.revisions());
    run.deferred(pass).forEach(row -> done.put(row.rowId(), Integer.MAX_VALUE));
    Manifest manifest = run.manifest();
    List<Manifest.Page> pages = manifest.pages();
    List<Condition> conditions = run.brief().conditions();
    this.placement = new Placement(partitions, run.id().hashCode());
    this.slow =
        conditions.stream()
            .filter(condition -> condition.method().spends())
            .map(Condition::name)
            .collect(Collectors.toSet());
    this.unreleased = manifest.questions() * conditions.size();
    done.forEach((id, revision) -> unreleased -= revision >= state.wantedRevision(id) ? 1 : 0);
    // A wider window is for more nodes, which need more pages.
    int atOnce = PAGES_AT_ONCE * Math.max(1, size / Dispatcher.WINDOW);
    this.waiting =
        IntStream.iterate(0, from -> from < pages.size(), from -> from + atOnce)
            .mapToObj(from -> pages.subList(from, Math.min(pages.size(), from + atOnce)))
            .flatMap(group -> interleave(run.id(), state, group, conditions).stream())
            .iterator();
  }

  /** Conditions alternate fastest, so that a stop leaves each with nearly the same rows. */
  private List<Task> interleave(
      String run, RunState state, List<Manifest.Page> pages, List<Condition> conditions) {
    List<Task> tasks = new ArrayList<>();
    int most = pages.stream().mapToInt(page -> page.criteria().size()).max().orElse(0);
    for (int i = 0; i < most; i++) {
      for (int p = 0; p < pages.size(); p++) {
        Manifest.Page page = pages.get(p);
        List<String> criteria = page.criteria();
        if (i >= criteria.size()) {
          continue;
        }
        for (Condition condition : conditions) {
          if (!condition.method().answersPages()) {
            task(run, state, page, List.of(criteria.get(i)), condition).ifPresent(tasks::add);
          } else if (i == p * criteria.size() / pages.size()) {
            // Spread over the group, so that these rows come no sooner than the others'.
            task(run, state, page, criteria, condition).ifPresent(tasks::add);
          }
        }
      }
    }
    return tasks;
  }

  /** The task for those of the criteria that have no answer yet. */
  private Optional<Task> task(
      String run, RunState state, Manifest.Page page, List<String> criteria, Condition condition) {
    UnaryOperator<String> id = criterion -> Row.idOf(run, page.id(), criterion, condition.name());
    List<String> open =
        criteria.stream()
            .filter(c -> done.getOrDefault(id.apply(c), 0) < state.wantedRevision(id.apply(c)))
            .toList();
    if (open.isEmpty()) {
      return Optional.empty();
    }
    String last = open.get(open.size() - 1);
    return Optional.of(
        new Task(
            run,
            state.pass(),
            state.wantedRevision(id.apply(last)),
            page.id(),
            page.snapshot(),
            last,
            condition.name(),
            open.subList(0, open.size() - 1)));
  }

  int pass() {
    return pass;
  }

  void answered(Event.Answered answer) {
    String id = answer.rowId();
    Placed placed = out.get(id);
    if (placed != null && answer.revision() >= placed.task().revision()) {
      finish(id);
    } else if (placed == null && waiting.hasNext()) {
      // A straggler of an earlier pass may have answered a row that is yet to be released.
      done.merge(id, answer.revision(), Math::max);
    }
  }

  void deferred(Event.Deferred row) {
    if (row.pass() == pass) {
      finish(row.rowId());
    }
  }

  private void finish(String id) {
    Placed placed = out.remove(id);
    if (placed != null) {
      placement.remove(placed.task(), placed.partition());
      quietRounds = 0;
    }
  }

  /** Fills the window. If sending fails, the same tasks are offered on the next call. */
  void release(Consumer<List<Placed>> send) {
    while (out.size() < size && waiting.hasNext()) {
      Task task = waiting.next();
      unreleased -= task.alongWith().size() + 1;
      if (done.getOrDefault(task.id(), 0) < task.revision()) {
        Placed placed = new Placed(task, placement.place(task, slow.contains(task.condition())));
        out.put(task.id(), placed);
        unsent.add(placed);
      }
    }
    if (!waiting.hasNext()) {
      unreleased = 0;
      done.clear();
    }
    send.accept(List.copyOf(unsent));
    unsent.clear();
  }

  /**
   * Counts a round of reconciling, and gives the tasks to send again: all that are out, after 2, 4,
   * 8 and more rounds with no answer. A message may have been lost, or there may be no worker.
   */
  List<Placed> overdue() {
    quietRounds++;
    boolean due =
        quietRounds > 1 && (Integer.bitCount(quietRounds) == 1 || quietRounds % LONGEST_QUIET == 0);
    return due ? List.copyOf(out.values()) : List.of();
  }

  int outstanding() {
    return out.size();
  }

  /** The rows for which no task has been released. */
  int unreleased() {
    return Math.max(0, unreleased);
  }
}
