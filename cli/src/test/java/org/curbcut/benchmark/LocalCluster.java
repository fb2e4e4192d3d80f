package org.curbcut.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.curbcut.core.Json;

/** The cluster that {@code deploy/local-cluster} starts. Its store outlives it, in the folder. */
final class LocalCluster implements AutoCloseable {
  private static final int PORT = 18080;
  private static final int FIRST_WORKER_PORT = PORT + 4;
  private static final long POLL_MILLIS = 500;

  /** By the name that the script gives each. */
  final Map<String, ProcessHandle> processes = new TreeMap<>();

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();

  /** A run that has ended, and the time from its creation until the API said so. */
  record Finished(String id, int rows, int errors, double seconds) {
    double rate() {
      return rows / seconds;
    }
  }

  LocalCluster(Path folder, int workers, int concurrency, Path models)
      throws IOException, InterruptedException {
    this.folder = folder;
    environment.putAll(
        Map.of(
            "CURBCUT_CLUSTER_DIR",
            folder.toString(),
            "CURBCUT_CLUSTER_PORT",
            "" + PORT,
            "CURBCUT_CLUSTER_CONCURRENCY",
            "" + concurrency,
            "CURBCUT_MODELS",
            models.toString(),
            "CURBCUT_JAVA_OPTS",
            "-Xmx512m"));
    run("deploy/local-cluster up " + workers);
    for (String line : run("deploy/local-cluster status").lines().toList()) {
      String[] words = line.split(" +", -1);
      processes.put(
          words[0], ProcessHandle.of(Long.parseLong(words[words.length - 1])).orElseThrow());
    }
    for (String line : Files.readAllLines(folder.resolve("client.env"))) {
      String[] words = line.split("[ =]", -1);
      environment.put(words[1], words[2]);
    }
  }

  /** Runs a command to its end, and gives its output. */
  String run(String words) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(words.split(" ")).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().keySet().removeIf(name -> name.endsWith("_API_KEY"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(words + " failed: " + output);
    }
    return output;
  }

  /**
   * Submits a run and waits for it. {@code watcher} hears twice a second how many rows are done.
   */
  Finished finish(String command, Consumer<Integer> watcher)
      throws IOException, InterruptedException {
    String id = run("./curbcut " + command + " --detach").strip();
    while (true) {
      JsonNode status = Json.MAPPER.readTree(get(PORT, "/v1/runs/" + id));
      if (!status.get("status").asText().equals("running")) {
        Instant start = Instant.parse(status.get("created_at").asText());
        return new Finished(
            id,
            status.get("done").asInt(),
            status.get("errors").asInt(),
            Duration.between(start, Instant.now()).toMillis() / 1000.0);
      }
      watcher.accept(status.get("done").asInt());
      Thread.sleep(POLL_MILLIS);
    }
  }

  /** The sum of the first worker's series whose lines begin so. */
  double metric(String start) {
    return get(FIRST_WORKER_PORT, "/q/metrics")
        .lines()
        .filter(line -> line.startsWith(start))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private String get(int port, String path) {
    try {
      URLConnection request =
          URI.create("http://127.0.0.1:" + port + path).toURL().openConnection();
      request.setRequestProperty("Authorization", "Bearer " + environment.get("CURBCUT_TOKEN"));
      try (InputStream in = request.getInputStream()) {
        return new String(in.readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      throw new IllegalStateException("Cannot get " + path, e);
    }
  }

  /** The megabytes of a process and all below it. A shared page counts once, by its shares. */
  double megabytes(String name) {
    return family(name).mapToDouble(LocalCluster::megabytes).sum();
  }

  static double megabytes(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup")).stream()
          .filter(line -> line.startsWith("Pss:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }

  /** The processor time so far of each process, with those below it that still run. */
  Map<String, Double> processorSeconds() {
    Map<String, Double> seconds = new TreeMap<>();
    for (String name : processes.keySet()) {
      seconds.put(
          name,
          family(name)
              .flatMap(each -> each.info().totalCpuDuration().stream())
              .mapToDouble(time -> time.toMillis() / 1000.0)
              .sum());
    }
    return seconds;
  }

  private Stream<ProcessHandle> family(String name) {
    ProcessHandle head = processes.get(name);
    return Stream.concat(Stream.of(head), head.descendants());
  }

  /** The disk that MinIO and Kafka take. */
  Map<String, Long> kilobytes() throws IOException, InterruptedException {
    Map<String, Long> sizes = new TreeMap<>();
    for (String name : List.of("minio", "kafka")) {
      sizes.put(name, Long.parseLong(run("du -sk " + folder.resolve(name)).split("\\s+", -1)[0]));
    }
    return sizes;
  }

  @Override
  public void close() throws IOException {
    try {
      run("deploy/local-cluster down");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
