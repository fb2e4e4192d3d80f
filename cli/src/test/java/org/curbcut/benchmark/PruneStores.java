package org.curbcut.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.curbcut.core.FileTrees;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.ObjectStore;

/**
 * Times prune for benchmarks/prune. Arguments: the launcher, a scratch folder, and numbers of rows.
 */
public final class PruneStores {
  private static final Path PAGE = Path.of("examples/site/index.html");

  private final String launcher;
  private final Path work;

  private PruneStores(String launcher, Path work) {
    this.launcher = launcher;
    this.work = work;
  }

  public static void main(String... args) throws IOException, InterruptedException {
    PruneStores benchmark = new PruneStores(args[0], Path.of(args[1]));
    benchmark.finish(benchmark.start("sample", "audit", PAGE.toString()));
    System.out.println("| Rows | Files | Dry run | All kept | All kept, again | All removed |");
    System.out.println("|---|---|---|---|---|---|");
    for (int i = 2; i < args.length; i++) {
      benchmark.measure(Integer.parseInt(args[i]), i == args.length - 1);
    }
  }

  private void measure(int wanted, boolean withAudit) throws IOException, InterruptedException {
    String home = "home-" + wanted;
    Path folder = work.resolve(home).resolve("store");
    CopiedRuns copies = new CopiedRuns(work.resolve("sample/store"), folder);
    int rows = copies.write(wanted);
    String kept =
        String.join(
            " | ",
            time(home, "prune", "--older-than", "30d", "--dry-run"),
            time(home, "prune"),
            time(home, "prune"));
    ObjectStore store = new FolderStore(folder);
    int old = RunStore.all(store).size();
    // It shares its assets with the old runs, and its screenshots with the first of them.
    Process audit = withAudit ? start(home, "audit", PAGE.getParent().toString()) : null;
    while (audit != null && audit.isAlive() && RunStore.all(store).size() == old) {
      Thread.sleep(100);
    }
    String removed = time(home, "prune", "--older-than", "30d");
    System.out.printf(
        Locale.ROOT, "| %,d | %,d | %s | %s |%n", rows, copies.files(), kept, removed);
    if (audit != null) {
      finish(audit);
      check(store);
    }
    FileTrees.delete(work.resolve(home));
  }

  private static void check(ObjectStore store) {
    List<RunStore> left = RunStore.all(store);
    RunStore run = left.get(0);
    List<String> screenshots =
        run.rows()
            .flatMap(row -> row.verdict().findings().stream())
            .flatMap(finding -> Stream.ofNullable(finding.screenshot()))
            .distinct()
            .toList();
    if (left.size() != 1 || !screenshots.stream().allMatch(run.blobs()::has)) {
      throw new IllegalStateException("An old run is left, or the audit lost a screenshot.");
    }
    System.out.printf(
        Locale.ROOT,
        "%nThe audit beside the last prune has %d rows, no error, and all its %d screenshots.%n",
        run.revisions().size(),
        screenshots.size());
  }

  private String time(String home, String... words) throws IOException, InterruptedException {
    long start = System.nanoTime();
    finish(start(home, words));
    return String.format(Locale.ROOT, "%.1f s", (System.nanoTime() - start) / 1e9);
  }

  private Process start(String home, String... words) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(Stream.of(launcher), Stream.of(words)).toList())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.appendTo(work.resolve("errors").toFile()));
    command.environment().keySet().removeIf(name -> name.matches("CURBCUT_(KAFKA|S3|SERVER)"));
    command.environment().put("CURBCUT_HOME", work.resolve(home).toString());
    command.environment().put("CURBCUT_JAVA_OPTS", "-Xmx512m");
    return command.start();
  }

  private void finish(Process command) throws IOException, InterruptedException {
    if (command.waitFor() != 0) {
      throw new IllegalStateException(Files.readString(work.resolve("errors")));
    }
  }
}
