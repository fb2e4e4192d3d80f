package org.curbcut.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run of a command, with all the processes below it.
 *
 * @param processor seconds, by kind of process
 * @param megabytes the peak proportional set size; 0 unless it was asked for
 */
record Measured(double seconds, Map<String, Double> processor, double megabytes) {
  private static final int LOOK_MILLIS = 250;

  /** Reading the memory of a browser takes processor time, so a run that is timed leaves it out. */
  static Measured of(ProcessBuilder command, boolean withMemory)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        command
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    Map<Long, Map.Entry<String, Double>> used = new HashMap<>();
    double peak = 0;
    while (!process.waitFor(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
      List<ProcessHandle> all =
          Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
      for (ProcessHandle each : all) {
        ProcessHandle.Info info = each.info();
        String program = Path.of(info.command().orElse("")).getFileName().toString();
        String kind =
            program.equals("java")
                ? "JVM"
                : program.equals("node") ? "Playwright's driver" : "Chromium";
        info.totalCpuDuration()
            .filter(time -> !program.isEmpty())
            .ifPresent(time -> used.put(each.pid(), Map.entry(kind, time.toMillis() / 1000.0)));
      }
      peak =
          withMemory ? Math.max(peak, all.stream().mapToDouble(LocalCluster::megabytes).sum()) : 0;
    }
    // With 3, rows are errors, and the benchmark counts those.
    if (process.exitValue() != 0 && process.exitValue() != 3) {
      throw new IllegalStateException(command.command() + " ended with " + process.exitValue());
    }
    Map<String, Double> byKind = new TreeMap<>();
    used.values().forEach(each -> byKind.merge(each.getKey(), each.getValue(), Double::sum));
    return new Measured((System.nanoTime() - start) / 1e9, byKind, peak);
  }

  @Override
  public String toString() {
    return "%.1f s; processor: %s"
        .formatted(
            seconds,
            processor.entrySet().stream()
                .map(each -> "%s %.1f s".formatted(each.getKey(), each.getValue()))
                .collect(Collectors.joining(", ")));
  }
}
