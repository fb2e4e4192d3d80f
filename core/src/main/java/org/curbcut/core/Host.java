package org.curbcut.core;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The machine that this process runs on. */
public final class Host {
  public static final String NAME = name();

  private Host() {}

  /** When a process began, which tells it from a later one with the same id; null if unknown. */
  public static @Nullable Instant startOf(ProcessHandle process) {
    return process.info().startInstant().orElse(null);
  }

  /** Whether this machine still runs the process. */
  public static boolean runs(long pid, @Nullable Instant startedAt) {
    // A killed process that its parent has not yet collected is still listed, but has no command.
    return ProcessHandle.of(pid)
        .filter(process -> process.info().command().isPresent())
        .filter(process -> Objects.equals(startOf(process), startedAt))
        .isPresent();
  }

  private static String name() {
    try {
      // Asking the kernel avoids a DNS look-up, which can take seconds.
      Path kernel = Path.of("/proc/sys/kernel/hostname");
      return Files.isReadable(kernel)
          ? Files.readAllLines(kernel).get(0)
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException unknown) {
      return "localhost";
    }
  }
}
