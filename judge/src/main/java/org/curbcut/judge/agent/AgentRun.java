package org.curbcut.judge.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.curbcut.core.FileTrees;
import org.curbcut.core.Waits;

/**
 * One run of an agent's process, in a folder of its own. Closing it ends the process and removes
 * the folder.
 */
final class AgentRun implements AutoCloseable {
  private static final int MAX_MEGABYTES = 16;
  private static final Duration POLL = Duration.ofMillis(50);

  private final Path top;
  private final Path folder;

  /** Noted while they can be found: a child whose parent has gone is nobody's descendant. */
  private final Set<ProcessHandle> processes = ConcurrentHashMap.newKeySet();

  AgentRun(String name) throws IOException {
    top = Files.createTempDirectory("page-");
    folder = Files.createDirectory(top.resolve(name));
  }

  Path folder() {
    return folder;
  }

  /** Gives the prompt on standard input, and waits. Says how the agent failed, if it did. */
  Optional<String> run(
      List<String> words, Map<String, String> environment, String prompt, int seconds)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(folder.toFile())
            .redirectInput(Files.writeString(top.resolve("in"), prompt).toFile())
            .redirectOutput(top.resolve("out").toFile())
            .redirectError(top.resolve("err").toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    processes.add(process.toHandle());
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    do {
      Waits.sleep(POLL);
      process.descendants().forEach(processes::add);
      if (Files.size(top.resolve("out")) + Files.size(top.resolve("err")) > MAX_MEGABYTES << 20) {
        kill();
        return Optional.of("printed over " + MAX_MEGABYTES + " MB.");
      }
      if (process.isAlive() && System.nanoTime() - deadline > 0) {
        kill();
        return Optional.of("did not finish in " + seconds + " s (--command-timeout).");
      }
    } while (process.isAlive());
    return process.exitValue() == 0
        ? Optional.empty()
        : Optional.of("ended with status " + process.exitValue() + ".");
  }

  String output() throws IOException {
    return read("out");
  }

  String errors() throws IOException {
    return read("err");
  }

  private String read(String name) throws IOException {
    try (InputStream bytes = Files.newInputStream(top.resolve(name))) {
      return new String(bytes.readNBytes(MAX_MEGABYTES << 20), UTF_8);
    }
  }

  void kill() {
    processes.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    kill();
    FileTrees.delete(top);
  }
}
