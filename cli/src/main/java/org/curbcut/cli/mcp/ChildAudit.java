package org.curbcut.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.curbcut.cli.api.Server;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.Threads;
import org.curbcut.core.verdict.Prose;
import org.jspecify.annotations.Nullable;

/** Runs {@code curbcut audit} as a process of its own, since a process starts one node at most. */
final class ChildAudit {
  private static final int ENDING_SECONDS = 5;

  private final Settings settings;
  private final @Nullable Server server;
  private volatile @Nullable Process running;

  ChildAudit(Settings settings, @Nullable Server server) {
    this.settings = settings;
    this.server = server;
  }

  /**
   * Audits with the probes, and returns the id of the run.
   *
   * @throws InputException with the command's own words, if it made none
   */
  String run(List<String> pages, List<String> criteria, Optional<String> root) {
    if (pages.isEmpty()) {
      throw new InputException("pages is required.");
    }
    List<String> command = launcher();
    command.addAll(List.of("audit", "--json", "--method=probes"));
    criteria.forEach(criterion -> command.add("--criteria=" + criterion));
    root.ifPresent(folder -> command.add("--root=" + folder));
    if (server != null) {
      command.add("--server=" + server.url());
    }
    command.add("--");
    command.addAll(pages);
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

  /** This JVM's own command line, up to Curbcut's arguments. */
  private static List<String> launcher() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of("-Dcurbcut.terminal=false", "-jar", System.getProperty("java.class.path")));
    return command;
  }

  /** Stops an audit that is underway. Its run can be resumed. */
  void stop() {
    Process process = running;
    if (process != null) {
      process.toHandle().destroy();
      process.onExit().completeOnTimeout(process, ENDING_SECONDS, TimeUnit.SECONDS).join();
    }
  }
}
