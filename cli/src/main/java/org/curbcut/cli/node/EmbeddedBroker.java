package org.curbcut.cli.node;

import java.util.Properties;
import org.apache.kafka.common.utils.Exit;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;

/** A real single-node Kafka broker in this JVM, on free loopback ports. Its log is temporary. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final int TRIES = 3;

  private final LocalBroker broker;
  private final ScratchFolder scratch;

  private EmbeddedBroker(ScratchFolder scratch) throws Exception {
    this.scratch = scratch;
    this.broker = new LocalBroker(scratch.path().resolve("kafka"), 0, new Properties());
  }

  /** Starts a broker. It tries again if another process takes a port before the broker binds it. */
  public static EmbeddedBroker start(Settings settings) {
    for (int tries = 1; ; tries++) {
      ScratchFolder scratch = new ScratchFolder(settings);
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
    return broker.address();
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
    broker.close();
    scratch.close();
  }
}
