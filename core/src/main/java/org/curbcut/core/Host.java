package org.curbcut.core;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** The machine that this process runs on. */
public final class Host {
  public static final String NAME = name();

  private Host() {}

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
