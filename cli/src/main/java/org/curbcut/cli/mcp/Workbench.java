package org.curbcut.cli.mcp;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.curbcut.cli.judge.Docket;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.score.Progress;
import org.curbcut.core.store.RunStore;
import org.curbcut.report.RunFiles;
import org.curbcut.scorer.Tally;
import org.jspecify.annotations.Nullable;

/**
 * One run that an agent is judging: its open rows, and a score and files that keep up with them.
 */
final class Workbench {
  /** A larger run's files take too long to write after every verdict. */
  private static final int PROMPT_FILES_ROWS = 1000;

  private final Docket docket;
  private final Supplier<Path> out;
  private final Set<String> offered = new HashSet<>();
  private final Map<List<Object>, Deque<Docket.Entry>> queues = new HashMap<>();
  private boolean filesBehind;

  Workbench(Docket docket, Supplier<Path> out) {
    this.docket = docket;
    this.out = out;
  }

  Docket docket() {
    return docket;
  }

  /** A row, and how many may be open after it. */
  record Next(Row row, int left) {}

  /**
   * The next undetermined row that no judge has answered, and that this session has not been given.
   */
  Optional<Next> next(@Nullable String condition, List<String> criteria) {
    Deque<Docket.Entry> queue =
        queues.computeIfAbsent(
            List.of(String.valueOf(condition), criteria),
            key ->
                new ArrayDeque<>(
                    docket.entries(docket.among(condition, criteria).and(Workbench::isOpen))));
    while (!queue.isEmpty()) {
      Row row = docket.run().newest(queue.remove().id()).orElseThrow();
      if (isOpen(row) && offered.add(row.id())) {
        return Optional.of(new Next(row, queue.size()));
      }
    }
    queues.clear();
    return Optional.empty();
  }

  private static boolean isOpen(Row row) {
    return row.verdict().result() == Result.UNDETERMINED && row.judge() == null;
  }

  /** Call after a verdict is stored. */
  void answered() {
    filesBehind = true;
    if (docket
        .run()
        .progress()
        .filter(progress -> progress.total() > PROMPT_FILES_ROWS)
        .isEmpty()) {
      catchUp();
    }
  }

  /**
   * Scores the run from its stored rows, and writes its files again if a verdict has outdated them.
   */
  Progress catchUp() {
    RunStore run = docket.run();
    Tally tally = Tally.load(run);
    Progress progress = tally.progress();
    if (filesBehind || (progress.finished() && !run.progress().equals(Optional.of(progress)))) {
      tally.store(run);
      RunFiles.write(run, out.get());
      filesBehind = false;
    }
    return progress;
  }

  boolean isBehind() {
    return filesBehind;
  }

  /** The run's report; empty if it shows labels, or has not been written. */
  Optional<Path> report() {
    return Optional.of(out.get().resolve("report.html"))
        .filter(file -> !docket.isLabelled() && Files.exists(file));
  }

  /** Puts back the rows that were taken and not answered, and counts them. */
  long putBack() {
    long open =
        offered.stream()
            .map(docket.run()::newest)
            .flatMap(Optional::stream)
            .filter(Workbench::isOpen)
            .count();
    offered.clear();
    return open;
  }
}
