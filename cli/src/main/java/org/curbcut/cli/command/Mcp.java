package org.curbcut.cli.command;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.curbcut.cli.client.ApiClient;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.judge.verdict.Judgement;
import org.curbcut.server.bundle.JudgedRun;
import org.curbcut.server.bundle.JudgingContext;
import org.curbcut.server.mcp.McpEndpoint;
import org.curbcut.server.mcp.McpSession;
import org.curbcut.server.mcp.StdioStreams;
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
    ApiClient remote = server.connect(settings).orElse(null);
    try (JudgingContext judging = ServerOption.judging(remote, settings, terminal::notice);
        McpAuditor auditor = new McpAuditor(settings, terminal, remote, stop);
        McpSession session = new McpSession(judging, auditor, judged -> out(remote, judged))) {
      StdioStreams streams = new StdioStreams(System.in, new FileOutputStream(FileDescriptor.out));
      // A stray line from a library would break the protocol.
      System.setOut(System.err);
      McpEndpoint.serve(session, name, streams);
      while (!streams.ended() && !stop.received()) {
        stop.await(Duration.ofMillis(100));
      }
    }
    return Curbcut.FINISHED;
  }

  private Path out(@Nullable ApiClient remote, JudgedRun judged) {
    return new RunOutput(settings, terminal, judged.run(), new PassOptions(), remote).ownOut();
  }
}
