package org.curbcut.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Assumptions;

/** Another user of this machine. Only root can start a process as one, so others skip the test. */
public final class OtherUser {
  private OtherUser() {}

  /**
   * Sends bytes to a loopback port of the test's own, and gives what comes back until the server
   * closes the connection, or for two seconds.
   */
  public static String send(int port, byte[] request) throws IOException {
    boolean root = System.getProperty("user.name").equals("root");
    if (!root) {
      System.err.println("SKIPPED, since only root can act as another user");
    }
    Assumptions.assumeTrue(root, "Only root can act as another user");
    ProcessBuilder builder =
        new ProcessBuilder(
                Prerequisites.program("setpriv").toString(),
                "--reuid=65534",
                "--regid=65534",
                "--clear-groups",
                "bash",
                "-c",
                "exec 3<>/dev/tcp/127.0.0.1/$0 && printf + && cat >&3 && timeout 2 cat <&3",
                String.valueOf(port))
            .directory(new File("/"))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().keySet().removeIf(name -> !name.equals("PATH"));
    Process process = builder.start();
    try (OutputStream input = process.getOutputStream()) {
      input.write(request);
    }
    String answer = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (!answer.startsWith("+")) {
      throw new IOException("Another user could not connect to port " + port);
    }
    return answer.substring(1);
  }

  /** As {@link #send}, for an HTTP request without a body, such as {@code GET /}. */
  public static String request(int port, String methodAndTarget) throws IOException {
    return send(
        port,
        (methodAndTarget + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")
            .getBytes(UTF_8));
  }
}
