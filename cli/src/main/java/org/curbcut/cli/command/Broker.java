package org.curbcut.cli.command;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.curbcut.cli.node.LocalBroker;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.PrivateFiles;
import org.curbcut.core.Settings;
import org.curbcut.core.TextFiles;
import org.curbcut.dispatcher.sweep.Ranges;
import org.jboss.logmanager.formatters.PatternFormatter;
import org.jboss.logmanager.handlers.ConsoleHandler;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "broker", description = "Run a one-node Kafka on loopback, for a local cluster.")
final class Broker implements Callable<Integer> {
  @Option(names = "--port", paramLabel = "N", description = "0 picks a free one (default: 9092).")
  private int port = 9092;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where its log is kept. Default: kafka in $$CURBCUT_HOME.")
  private @Nullable Path data;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Broker properties. The clients' listener is named CLIENTS.")
  private @Nullable Path config;

  private final Settings settings;
  private final Terminal terminal;

  Broker(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Ranges.within("--port", port, 0, 65_535);
    Path folder = data == null ? settings.home().resolve("kafka") : data;
    checkOurs(folder);
    Properties overrides = new Properties();
    // A broker that was killed holds its place for this long against its own successor.
    overrides.setProperty("broker.session.timeout.ms", "9000");
    if (config != null) {
      overrides.load(new StringReader(TextFiles.read("the broker properties", config)));
    }
    ConsoleHandler log =
        new ConsoleHandler(
            ConsoleHandler.Target.SYSTEM_ERR, new PatternFormatter("%d %-5p %c{1}: %s%e%n"));
    Stream.of(Logger.getLogger("").getHandlers()).forEach(Logger.getLogger("")::removeHandler);
    Logger.getLogger("").addHandler(log);
    StopSignal stop = new StopSignal();
    try (LocalBroker broker = start(folder, overrides)) {
      terminal.notice("Kafka runs. Use it with CURBCUT_KAFKA=" + broker.address());
      stop.await();
    }
    return Curbcut.FINISHED;
  }

  /** Kafka takes every folder that it finds for a partition, and stops at one that is none. */
  private static void checkOurs(Path folder) throws IOException {
    if (Files.isDirectory(folder) && !Files.exists(folder.resolve("meta.properties"))) {
      try (Stream<Path> files = Files.list(folder)) {
        if (files.anyMatch(file -> !file.endsWith("lost+found"))) {
          throw new InputException(
              folder + " holds other files. Name an empty folder with --data.");
        }
      }
    }
  }

  private LocalBroker start(Path folder, Properties overrides) {
    try {
      PrivateFiles.restrict(PrivateFiles.createFolder(folder));
      return new LocalBroker(folder, port, overrides);
    } catch (Exception e) {
      throw new InputException(
          "Kafka did not start on port %d, with its log in %s: %s"
              .formatted(port, folder, Causes.root(e)),
          e);
    }
  }
}
