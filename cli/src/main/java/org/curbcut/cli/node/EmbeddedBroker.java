package org.curbcut.cli.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Resources;
import org.curbcut.core.Settings;

/** A real single-node Kafka broker in this JVM, on free loopback ports. Its log is temporary. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final int TRIES = 3;

  private final KafkaRaftServer server;
  private final Scratch scratch;
  private final String address;

  private EmbeddedBroker(Scratch scratch) throws Exception {
    this.scratch = scratch;
    InetAddress loopback = InetAddress.getLoopbackAddress();
    String controller;
    try (ServerSocket first = new ServerSocket(0, 1, loopback);
        ServerSocket second = new ServerSocket(0, 1, loopback)) {
      this.address = "127.0.0.1:" + first.getLocalPort();
      controller = "127.0.0.1:" + second.getLocalPort();
    }
    String logs = scratch.path().resolve("kafka").toString();
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setNodeId(1)
        .setClusterId(Uuid.randomUuid().toString())
        .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
        .setControllerListenerName("CONTROLLER")
        .setMetadataLogDirectory(logs)
        .addDirectory(logs)
        .run();
    Properties config = new Properties();
    config.load(new StringReader(Resources.text(EmbeddedBroker.class, "broker.properties")));
    config.setProperty("log.dirs", logs);
    config.setProperty("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    config.setProperty("controller.quorum.voters", "1@" + controller);
    this.server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
    server.startup();
  }

  /** Starts a broker. It tries again if another process takes a port before the broker binds it. */
  public static EmbeddedBroker start(Settings settings) {
    for (int tries = 1; ; tries++) {
      Scratch scratch = new Scratch(settings);
      try {
        return new EmbeddedBroker(scratch);
      } catch (Exception e) {
        scratch.close();
        if (tries == TRIES) {
          throw new InputException("The embedded Kafka broker did not start: " + Causes.root(e), e);
        }
      }
    }
  }

  public String address() {
    return address;
  }

  /** Removes the log without the seconds that a shutdown takes. The process must end next. */
  void discard() {
    // The broker would otherwise complain and end the process on finding its log gone.
    Framework.silence("kafka", "org.apache.kafka");
    Exit.setHaltProcedure((status, message) -> {});
    Exit.setExitProcedure((status, message) -> {});
    scratch.close();
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
    scratch.close();
  }
}
