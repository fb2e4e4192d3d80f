package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.http.HttpServerOptions;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.curbcut.core.Settings;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.run.Condition;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.curbcut.testing.Await;
import org.curbcut.testing.WebServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The web interface's form, whose site the server visits in its own process. */
class WebVisitTest {
  private static final String USERS = "users-own-secret";
  private static final String OPERATORS = "operators-own-secret";

  @TempDir Path home;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private WebServer site;
  private ObjectStore store;
  private BareApi api;

  @BeforeEach
  void start() throws IOException {
    site =
        new WebServer(
            request ->
                WebServer.Response.html(
                    "<title>Members</title><p>"
                        + request.header("cookie")
                        + " <a href=/orders/1>One</a> <a href=/users/1>Ada</a>"));
    store = new FolderStore(home.resolve("store"));
    api =
        new BareApi(
            store,
            ModelOffer.NONE,
            new HttpServerOptions(),
            Settings.fromEnvironment()
                .with("CURBCUT_HOME", home.toString())
                .with("CURBCUT_PRIVATE_HOSTS", site.host())
                .with("CURBCUT_COOKIES", "operator=" + OPERATORS)
                .with("CURBCUT_HEADERS", "X-Operator: " + OPERATORS));
  }

  @AfterEach
  void stop() {
    api.close();
    site.close();
  }

  private HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + api.port + path));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  /** Sends the form, and returns what the visit's page says once the visit is over. */
  private HttpResponse<String> visit(String url, String cookies) throws Exception {
    return visit("extent=page&pages=1", url, cookies);
  }

  private HttpResponse<String> visit(String fields, String url, String cookies) throws Exception {
    String form =
        "%s&url=%s&cookies=%s"
            .formatted(fields, URLEncoder.encode(url, UTF_8), URLEncoder.encode(cookies, UTF_8));
    String page =
        send(to("/")
                .header("Origin", "http://127.0.0.1:" + api.port)
                .POST(HttpRequest.BodyPublishers.ofString(form)))
            .headers()
            .firstValue("Location")
            .orElseThrow();
    Await.until("the visit is over", () -> send(to(page)).statusCode() != 200);
    return send(to(page));
  }

  @Test
  void theSiteGetsOnlyTheUsersCookiesAndTheStoreGetsNone() throws Exception {
    HttpResponse<String> answer = visit(site.url("/"), "session=" + USERS);

    assertThat(RunStore.all(store))
        .as(answer.body())
        .singleElement()
        .satisfies(
            run -> {
              assertThat(answer.headers().firstValue("Location")).contains("/runs/" + run.id());
              assertThat(run.state().active()).isTrue();
              assertThat(run.brief().conditions())
                  .extracting(Condition::name)
                  .containsExactly("probes");
              assertThat(run.manifest().questions()).isEqualTo(Catalog.current().size());
            });
    assertThat(site.requests().toString()).contains("session=" + USERS).doesNotContain(OPERATORS);
    StringBuilder kept = new StringBuilder();
    try (Stream<Path> files = Files.walk(home.resolve("store"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        kept.append(Files.readString(file, ISO_8859_1));
      }
    }
    assertThat(kept).contains("<title>Members").doesNotContain(USERS);
  }

  @Test
  void aSignedInCrawlFollowsThePathsThatTheFormIncludes() throws Exception {
    String pasted = URLEncoder.encode("/news/*\r\n--include '/orders/*'", UTF_8);

    var unused = visit("extent=all&pages=9&include=" + pasted, site.url("/"), "session=" + USERS);

    assertThat(site.log()).contains("GET /orders/1").doesNotContain("GET /users/1");
  }

  @Test
  void aPrivateAddressThatIsNotListedIsNeverAsked() throws Exception {
    try (WebServer unlisted = new WebServer(request -> WebServer.Response.html("<p>Internal"))) {
      HttpResponse<String> answer = visit(unlisted.url("/"), "");

      StringBuilder told = new StringBuilder(answer.body());
      for (RunStore run : RunStore.all(store)) {
        Snapshot page =
            run.blobs().getRecord(run.manifest().pages().get(0).snapshot(), Snapshot.class);
        told.append(new String(run.blobs().get(page.assets()), UTF_8));
      }
      assertThat(told).contains("is a private address");
      assertThat(unlisted.requests()).isEmpty();
    }
  }

  @Test
  void aVisitThatCannotBeginSaysWhyWithoutQuotingTheCookies() throws Exception {
    HttpResponse<String> answer = visit(site.url("/"), USERS);

    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.body()).contains("Write cookie 1 as").doesNotContain(USERS);
    assertThat(RunStore.all(store)).isEmpty();
  }
}
