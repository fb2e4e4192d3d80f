package org.curbcut.cli.command;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.curbcut.cli.node.Cluster;
import org.curbcut.cli.node.Node;
import org.curbcut.cli.node.NodeSpec;
import org.curbcut.cli.node.Role;
import org.curbcut.cli.sweep.Ranges;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Topics;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.worker.browser.BrowserLocator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Run roles until stopped, with health and metrics.")
final class Serve implements Callable<Integer> {
  static final int DEFAULT_CONCURRENCY = 8;

  @Parameters(
      paramLabel = "ROLE",
      arity = "0..*",
      description = "dispatcher, worker or scorer. Default: all three.")
  private List<Role> named = new ArrayList<>();

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where health and metrics listen (default: ${DEFAULT-VALUE}).")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Their port; 0 picks a free one (default: ${DEFAULT-VALUE}).")
  private int port = 8080;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "Tasks in flight on a worker (default: ${DEFAULT-VALUE}).")
  private int concurrency = DEFAULT_CONCURRENCY;

  @Mixin private AgentOptions agents;

  private final Settings settings;
  private final Terminal terminal;

  Serve(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Set<Role> roles = new TreeSet<>(named.isEmpty() ? List.of(Role.values()) : named);
    Ranges.within("--concurrency", concurrency, 1, Ranges.MAX_CONCURRENCY);
    Settings withAgents = agents.applyTo(settings);
    InetSocketAddress http = freeAddress();
    settings.kafka().ifPresent(Cluster::checkListening);
    ObjectStore store = ObjectStore.open(settings);
    if (roles.contains(Role.WORKER)) {
      BrowserLocator.ensure(settings, terminal::notice);
    }
    StopSignal stop = new StopSignal();
    // Outages and dead letters are logged where they happen, and a server's log is on the terminal.
    NodeSpec spec =
        new NodeSpec(
            roles, Topics.CLUSTER, concurrency, http, terminal::notice, cause -> {}, reason -> {});
    try (Node node = new Node(spec, withAgents, store)) {
      node.awaitBrowser();
      String base = "http://" + host + ":" + http.getPort();
      terminal.notice(
          "Serving %s. Health: %s/q/health  Metrics: %s/q/metrics"
              .formatted(
                  roles.stream().map(Role::toString).collect(Collectors.joining(", ")),
                  base,
                  base));
      terminal.notice("Store: " + store.location());
      terminal.notice(
          "Submit a run, with the same %s: CURBCUT_KAFKA=%s %s audit --cluster PAGE"
              .formatted(
                  settings.s3().isPresent() ? "CURBCUT_S3" : "CURBCUT_HOME",
                  node.kafka(),
                  Curbcut.COMMAND));
      stop.await();
      terminal.notice("Stopping. Tasks in flight may finish; the rest stay queued.");
      node.drain();
    }
    return Curbcut.FINISHED;
  }

  /** Tries the port first, so that a taken one is refused in a line and not by a stack trace. */
  private InetSocketAddress freeAddress() {
    Ranges.within("--port", port, 0, 65_535);
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(host))) {
      return InetSocketAddress.createUnresolved(host, socket.getLocalPort());
    } catch (IOException e) {
      throw new InputException(
          "Cannot listen on %s:%d: %s. Choose another with --host or --port."
              .formatted(host, port, Causes.root(e)),
          e);
    }
  }
}
