package org.curbcut.dispatcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Task;
import org.curbcut.core.row.Row;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.run.RunState;
import org.curbcut.core.store.RunStore;

/** The tasks of one pass that are not yet answered, of which a bounded number are out at a time. */
final class Window {
  /** Pages whose tasks alternate: enough to keep browsers busy, few enough to stay in caches. */
  private static final int PAGES_AT_ONCE = 16;

  private final int pass;
  private final int size;
  private final Iterator<Task> waiting;
  private final Map<String, Integer> done;
  private final Map<String, Task> out = new LinkedHashMap<>();
  private final List<Task> unsent = new ArrayList<>();

  Window(RunStore run, RunState state, int size) {
    this.pass = state.pass();
    this.size = size;
    this.done = new HashMap<>(run.revisions());
    List<Manifest.Page> pages = run.manifest().pages();
    List<Condition> conditions = run.brief().conditions();
    this.waiting =
        IntStream.iterate(0, from -> from < pages.size(), from -> from + PAGES_AT_ONCE)
            .mapToObj(from -> pages.subList(from, Math.min(pages.size(), from + PAGES_AT_ONCE)))
            .flatMap(group -> interleave(run.id(), state, group, conditions).stream())
            .iterator();
  }

  private static List<Task> interleave(
      String run, RunState state, List<Manifest.Page> pages, List<Condition> conditions) {
    List<Task> tasks = new ArrayList<>();
    int most = pages.stream().mapToInt(page -> page.criteria().size()).max().orElse(0);
    for (int i = 0; i < most; i++) {
      for (Manifest.Page page : pages) {
        if (i >= page.criteria().size()) {
          continue;
        }
        String criterion = page.criteria().get(i);
        for (Condition condition : conditions) {
          int revision =
              state.wantedRevision(Row.idOf(run, page.id(), criterion, condition.name()));
          tasks.add(
              new Task(
                  run,
                  state.pass(),
                  revision,
                  page.id(),
                  page.snapshot(),
                  criterion,
                  condition.name()));
        }
      }
    }
    return tasks;
  }

  int pass() {
    return pass;
  }

  void answered(Event.Answered answer) {
    String id = answer.rowId();
    done.merge(id, answer.revision(), Math::max);
    out.computeIfPresent(id, (key, task) -> answer.revision() >= task.revision() ? null : task);
  }

  /** Fills the window. If sending fails, the same tasks are offered on the next call. */
  void release(Consumer<List<Task>> send) {
    while (out.size() < size && waiting.hasNext()) {
      Task task = waiting.next();
      if (done.getOrDefault(task.id(), 0) < task.revision()) {
        out.put(task.id(), task);
        unsent.add(task);
      }
    }
    send.accept(List.copyOf(unsent));
    unsent.clear();
  }

  int outstanding() {
    return out.size();
  }
}
