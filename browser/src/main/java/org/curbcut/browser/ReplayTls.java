package org.curbcut.browser;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.curbcut.core.Causes;
import org.curbcut.core.TemporaryFolder;
import org.curbcut.core.row.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Lets a tab's proxy answer for https addresses. The key is made for this process, and nothing
 * trusts it: tabs ignore certificate errors, and have no other peer.
 */
final class ReplayTls {
  private static final String PASSWORD = "replay";
  private static @Nullable SSLSocketFactory sockets;

  private ReplayTls() {}

  /** The server's end of a tunnel. */
  static Socket accept(Socket tunnel) throws IOException {
    return sockets().createSocket(tunnel, null, true);
  }

  private static synchronized SSLSocketFactory sockets() {
    if (sockets == null) {
      try (TemporaryFolder folder = new TemporaryFolder(Scratch.PARENT, "curbcut-key-")) {
        KeyManagerFactory keys =
            KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(generate(folder.path().resolve("key.p12")), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        sockets = context.getSocketFactory();
      } catch (IOException | GeneralSecurityException e) {
        throw new InspectionException(
            Failure.BROWSER, "Cannot make a key with Java's keytool: " + Causes.root(e), e);
      }
    }
    return sockets;
  }

  /** The JDK has no public class that writes a certificate. */
  private static KeyStore generate(Path file) throws IOException, GeneralSecurityException {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=replay",
            "-storepass",
            PASSWORD,
            "-keystore",
            file.toString())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .onExit()
        .join();
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }
}
