package org.curbcut.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;

/** A worker's memory over many loads, and then the rate of tasks whose evidence is stored. */
final class Volume {
  private static final int PAGES = 2000;
  private static final int CRITERIA = 50;
  private static final int PAGES_A_LINE = 250;
  private static final int POLLS_A_SAMPLE = 8;

  private final Path labels;
  private final Path work;

  Volume(Path labels, Path work) {
    this.labels = labels;
    this.work = work;
  }

  void measure() throws Exception {
    writePages();
    try (LocalCluster cluster =
        new LocalCluster(work.resolve("cluster"), 1, 8, Path.of("deploy/models.yaml"))) {
      loadEveryPage(cluster);
      // The first lets the JVMs compile, which would flatter the ratio of the other two.
      for (int pages : List.of(PAGES / 10, PAGES / 10, PAGES)) {
        answerFromEvidence(cluster, pages);
      }
    }
  }

  /** Copies of the labelled pages, each with a comment of its own so that it must be loaded. */
  private void writePages() throws IOException {
    List<String> originals =
        Files.readAllLines(labels).stream().skip(1).map(line -> line.split(",", -1)[0]).toList();
    Files.createDirectories(work.resolve("site"));
    for (int i = 0; i < PAGES; i++) {
      Path copy = work.resolve("site/" + i + ".html");
      Files.write(
          copy, Files.readAllBytes(labels.resolveSibling(originals.get(i % originals.size()))));
      Files.writeString(copy, "<!--" + i + "-->", StandardOpenOption.APPEND);
    }
  }

  private String bench(int pages, int criteria) throws IOException {
    List<String> lines = new ArrayList<>(List.of("page,criterion,label"));
    for (int i = 0; i < pages; i++) {
      for (Criterion criterion : Catalog.current().subList(0, criteria)) {
        lines.add(i + ".html," + criterion.id() + ",false");
      }
    }
    return "bench " + Files.write(work.resolve("site/labels.csv"), lines) + " --method axe";
  }

  private void loadEveryPage(LocalCluster cluster) throws Exception {
    Map<Integer, DoubleSummaryStatistics> whole = new TreeMap<>();
    Map<Integer, DoubleSummaryStatistics> java = new TreeMap<>();
    AtomicInteger polls = new AtomicInteger();
    LocalCluster.Finished run =
        cluster.finish(
            bench(PAGES, 1),
            done -> {
              if (polls.getAndIncrement() % POLLS_A_SAMPLE == 0) {
                int line = Math.min(done, PAGES - 1) / PAGES_A_LINE;
                whole
                    .computeIfAbsent(line, key -> new DoubleSummaryStatistics())
                    .accept(cluster.megabytes("worker-1"));
                java.computeIfAbsent(line, key -> new DoubleSummaryStatistics())
                    .accept(LocalCluster.megabytes(cluster.processes.get("worker-1")));
              }
            });
    System.out.printf(
        "%.0f loads and %d errors in %.0f s, with %.0f browser restarts%n",
        cluster.metric("curbcut_page_loads_total"),
        run.errors(),
        run.seconds(),
        cluster.metric("curbcut_browser_restarts_total"));
    whole.forEach(
        (line, memory) ->
            System.out.printf(
                "  From page %d: mean %.0f MB, of which the JVM %.0f; most %.0f%n",
                line * PAGES_A_LINE,
                memory.getAverage(),
                java.get(line).getAverage(),
                memory.getMax()));
  }

  private void answerFromEvidence(LocalCluster cluster, int pages) throws Exception {
    double loads = cluster.metric("curbcut_page_loads_total");
    Map<String, Long> disk = cluster.kilobytes();
    Map<String, Double> before = cluster.processorSeconds();
    LocalCluster.Finished run = cluster.finish(bench(pages, CRITERIA), done -> {});
    System.out.printf(
        "%d tasks, %d errors and %.0f loads in %.1f s: %.0f a second%n",
        run.rows(),
        run.errors(),
        cluster.metric("curbcut_page_loads_total") - loads,
        run.seconds(),
        run.rate());
    cluster
        .processorSeconds()
        .forEach(
            (name, seconds) ->
                System.out.printf(
                    "  %s: %.2f ms of processor time a task; now %.0f MB%n",
                    name,
                    1000 * (seconds - before.get(name)) / run.rows(),
                    cluster.megabytes(name)));
    cluster
        .kilobytes()
        .forEach(
            (name, size) ->
                System.out.printf(
                    "  %s: %.2f kB of disk a task%n",
                    name, (size - disk.get(name)) * 1.024 / run.rows()));
    if (pages < PAGES) {
      download(cluster, run);
    }
  }

  private void download(LocalCluster cluster, LocalCluster.Finished run) throws Exception {
    long start = System.nanoTime();
    Path out = work.resolve(run.id());
    cluster.run("./curbcut resume " + run.id() + " --out " + out);
    System.out.printf("  Downloading its files: %.0f s%n", (System.nanoTime() - start) / 1e9);
  }
}
