package org.curbcut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.logging.Level;
import org.curbcut.cli.command.Curbcut;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;

/** Parses the command line. Only a command that needs them starts Quarkus and the broker. */
@QuarkusMain
public final class Main {
  /** Quarkus treats its main class as a bean, whose constructor may not be private. */
  Main() {}

  public static void main(String... args) {
    // Until Quarkus configures logging, every level is formatted and queued.
    java.util.logging.Logger.getLogger("").setLevel(Level.WARNING);
    Terminal terminal =
        new Terminal(
            new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            Boolean.getBoolean("curbcut.terminal"));
    Settings settings = Settings.fromEnvironment();
    int status = Curbcut.execute(settings, terminal, HiddenArguments.restore(args, settings));
    // Each command has closed what matters. Shutdown hooks would only wait for a discarded broker.
    Runtime.getRuntime().halt(status);
  }
}
