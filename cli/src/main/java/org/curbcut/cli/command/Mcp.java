package org.curbcut.cli.command;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.curbcut.cli.judge.Court;
import org.curbcut.cli.judge.Docket;
import org.curbcut.cli.mcp.Pipes;
import org.curbcut.cli.mcp.Protocol;
import org.curbcut.cli.mcp.Session;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.verdict.Judgement;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "mcp",
    description =
        "Serve the tools, the skills and a run's open rows to an agent, over standard input and"
            + " output.")
final class Mcp implements Callable<Integer> {
  @Option(
      names = "--judge",
      paramLabel = "NAME",
      description = "Who judges, for the record. Default: the name that the client gives.")
  private @Nullable String judge;

  @Mixin private ServerOption server;

  private final Settings settings;
  private final Terminal terminal;

  Mcp(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    String name = judge == null ? null : Judgement.checkedName(judge);
    StopSignal stop = new StopSignal();
    try (Court court =
            new Court(settings, server.connect(settings).orElse(null), terminal::notice);
        Session session =
            new Session(settings, court, docket -> out(court, docket), terminal::notice)) {
      Pipes pipes = new Pipes(System.in, new FileOutputStream(FileDescriptor.out));
      // A stray line from a library would break the protocol.
      System.setOut(System.err);
      Protocol.serve(session, name, pipes);
      while (!pipes.ended() && !stop.received()) {
        stop.await(Duration.ofMillis(100));
      }
    }
    return Curbcut.FINISHED;
  }

  private Path out(Court court, Docket docket) {
    return new Conclusion(settings, terminal, docket.run(), new PassOptions(), court.server())
        .ownOut();
  }
}
