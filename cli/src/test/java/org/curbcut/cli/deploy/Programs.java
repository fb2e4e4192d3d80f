package org.curbcut.cli.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.curbcut.testing.Await;

/** Runs programs in one folder, with little of this process's environment, and ends them all. */
final class Programs implements AutoCloseable {
  private static final List<String> INHERITED = List.of("PATH", "JAVA_HOME", "CURBCUT_BROWSER");

  final Path folder;
  private final List<Process> started = new ArrayList<>();

  record Running(Process process, Path outFile, Path errFile) {
    int status() {
      Await.until("the program ends", () -> !process.isAlive());
      return process.exitValue();
    }

    /** Waits for a successful end, and returns the standard output. */
    String output() throws IOException {
      int status = status();
      assertThat(status).as(err()).isZero();
      return Files.readString(outFile);
    }

    /** Waits for a failure, and returns the standard error. */
    String complaint() throws IOException {
      assertThat(status()).as("the exit status").isNotZero();
      return err();
    }

    String err() throws IOException {
      return Files.readString(errFile);
    }

    /** Waits for a condition, and fails with the program's log if it ends first. */
    void await(String what, Callable<Boolean> condition) {
      Await.until(
          what,
          () -> {
            if (!process.isAlive()) {
              throw new AssertionError("It ended before " + what + ":\n" + err());
            }
            return condition.call();
          });
    }
  }

  Programs(Path folder) {
    this.folder = folder;
  }

  Path write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  Running start(Object... command) throws IOException {
    return startWith(Map.of(), command);
  }

  /** Starts a command. A list among its words stands for the words in it. */
  Running startWith(Map<String, String> environment, Object... command) throws IOException {
    Path out = write("output/" + started.size() + ".out", "");
    Path err = write("output/" + started.size() + ".err", "");
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.of(command)
                    .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                    .map(String::valueOf)
                    .toList())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().retainAll(INHERITED);
    builder.environment().put("HOME", folder.toString());
    builder.environment().putAll(environment);
    // In a short life the optimising compiler only takes a core.
    builder.environment().merge("CURBCUT_JAVA_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    Process process = builder.start();
    started.add(process);
    return new Running(process, out, err);
  }

  @Override
  public void close() {
    for (Process process : started) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
