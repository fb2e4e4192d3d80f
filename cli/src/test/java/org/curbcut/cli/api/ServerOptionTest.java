package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.curbcut.cli.command.Curbcut;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.store.FolderStore;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.WebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What commands say of a server that they cannot use, or cannot be. */
class ServerOptionTest {
  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>();

  private String output(int status, String words) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, UTF_8);
    environment.put("CURBCUT_HOME", folder.toString());
    assertThat(
            Curbcut.execute(
                new Settings(environment), new Terminal(out, out, false), words.split(" ")))
        .as(() -> bytes.toString(UTF_8))
        .isEqualTo(status);
    return bytes.toString(UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "capture a.html --server URL, cannot use a server",
    "snippets a.csv --server URL, cannot use a server",
    "score a.csv b.csv --server URL, score reads files",
    "resume a --server URL --cluster, Choose one",
    "resume a --detach, needs --server or --cluster",
    "runs --server URL, nothing answers there",
    "runs --server URL?token=a, A token goes in CURBCUT_TOKEN"
  })
  void aCommandSaysWhyNot(String words, String why) throws Exception {
    assertThat(output(2, words.replace("URL", "http://127.0.0.1:" + Loopback.freePort())))
        .contains(why);
  }

  @ParameterizedTest
  @CsvSource({"capture a.html", "snippets a.csv"})
  void aCommandDoesNotWorkHereWhileAServerIsSet(String words) throws Exception {
    environment.put("CURBCUT_SERVER", "http://127.0.0.1:" + Loopback.freePort());

    assertThat(output(2, words)).contains("cannot use a server", "CURBCUT_SERVER=");
  }

  @Test
  void aDispatcherDoesNotListenBeyondLoopbackWithoutAToken() throws Exception {
    // The port is ours, so nothing would be exposed even if the rule were broken.
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(output(2, "serve dispatcher --host 0.0.0.0 --port " + taken.getLocalPort()))
          .contains("only with a token");
    }
  }

  @Test
  void aTokenGoesOnlyToTheServerThatItWasSetFor() throws Exception {
    environment.put("CURBCUT_TOKEN", "token-of-the-first");
    try (WebServer first = new WebServer(request -> WebServer.Response.status(401));
        WebServer second = new WebServer(request -> WebServer.Response.status(401))) {
      environment.put("CURBCUT_SERVER", first.url("/v1/"));

      assertThat(output(2, "runs --server " + second.url(""))).contains("was not sent");
      assertThat(second.requests().toString()).contains("/v1/").doesNotContain("token-of");
      assertThat(output(2, "runs --server " + first.url(""))).doesNotContain("was not sent");
      assertThat(first.requests().toString()).contains("Bearer token-of-the-first");
    }
  }

  @Test
  void aServerBehindTlsIsTrustedByItsAuthority() throws Exception {
    Certificate certificate = Certificate.in(folder.resolve("certs"));
    HttpServerOptions tls =
        new HttpServerOptions()
            .setSsl(true)
            .setKeyCertOptions(
                new PemKeyCertOptions()
                    .setCertPath(certificate.pem().toString())
                    .setKeyPath(certificate.key().toString()));
    try (BareApi api =
        new BareApi(new FolderStore(folder.resolve("store")), ModelOffer.NONE, tls)) {
      String server = " --server https://127.0.0.1:" + api.port;
      assertThat(output(2, "runs" + server)).contains("not trusted", "CURBCUT_SERVER_CA");

      environment.put("CURBCUT_SERVER_CA", certificate.pem().toString());
      assertThat(output(0, "runs" + server + "/v1/")).contains("There are no runs");
      assertThat(output(2, "cancel none" + server)).contains("There is no run none");
    }
  }
}
