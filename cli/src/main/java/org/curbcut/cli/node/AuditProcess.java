package org.curbcut.cli.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.Threads;
import org.curbcut.core.verdict.Prose;
import org.jspecify.annotations.Nullable;

/** Runs {@code curbcut audit} as a process of its own, since a process starts one node at most. */
public final class AuditProcess {
  private static final int ENDING_SECONDS = 5;

  private volatile @Nullable Process running;

  /**
   * Waits for the command, and returns the id of its run.
   *
   * @throws InputException with the command's own words, if it made none
   */
  public String run(List<String> arguments, Settings settings) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-Dcurbcut.terminal=false",
            "-jar",
            System.getProperty("java.class.path"),
            "audit",
            "--json"));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(settings.all());
    try {
      Process process = builder.start();
      running = process;
      process.getOutputStream().close();
      FutureTask<byte[]> notices = new FutureTask<>(process.getErrorStream()::readAllBytes);
      Threads.daemons("audit").newThread(notices).start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      String err = new String(notices.get(), UTF_8).strip();
      return Prose.object(out, "id").orElseThrow(() -> new InputException(err)).path("id").asText();
    } catch (IOException | ExecutionException e) {
      throw new InputException("Cannot run the audit: " + Causes.root(e), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while waiting for the audit");
    }
  }

  /** Stops an audit that is underway. Its run can be resumed. */
  public void stop() {
    Process process = running;
    if (process != null) {
      process.toHandle().destroy();
      process.onExit().completeOnTimeout(process, ENDING_SECONDS, TimeUnit.SECONDS).join();
    }
  }
}
