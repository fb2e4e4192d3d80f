package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.http.HttpServerOptions;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.page.AssetIndex;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Trace;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.score.Progress;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.curbcut.judge.verdict.Judgement;
import org.curbcut.testing.Await;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no pipeline, or needs one that stands still. */
class RoutesTest {
  @TempDir Path folder;
  private ObjectStore store;
  private BareApi api;
  private CheckedClient client;

  @BeforeEach
  void serve() {
    store = new FolderStore(folder);
    serve("http://127.0.0.1:1/v1");
  }

  private void serve(String modelUrl) {
    ModelSpec model = new ModelSpec("compatible", "scripted", modelUrl, true, null, null);
    api = new BareApi(store, new ModelOffer(List.of(model)), new HttpServerOptions());
    client = new CheckedClient(api.port);
  }

  @AfterEach
  void stop() {
    api.close();
  }

  private RunStore stored(String path) {
    return new RunStore(store, path.substring("/v1/runs/".length()));
  }

  @Test
  void theDescribedRoutesAreTheServedOnes() {
    List<String> served =
        api.router.getRoutes().stream()
            .filter(route -> route.methods() != null && route.getPath() != null)
            .flatMap(route -> route.methods().stream().map(each -> each + " " + route.getPath()))
            .map(route -> route.replaceAll(":(\\w+)", "{$1}"))
            .toList();

    assertThat(ApiDescription.operations())
        .filteredOn(route -> !route.path().startsWith("/q/"))
        .map(route -> route.method() + " " + route.path())
        .containsExactlyInAnyOrderElementsOf(served);
  }

  @Test
  void theDescribedExampleIsAccepted() throws Exception {
    String run =
        client.submit(
            ApiDescription.DOCUMENT.at(
                "/paths/~1v1~1runs/post/requestBody/content/application~1json/example"));

    assertThat(client.get(run).json().path("rows").asInt()).isEqualTo(1);
  }

  @Test
  void withNoTokenAWebPageCannotCall() throws Exception {
    new CheckedClient(api.port, "Origin", "http://127.0.0.1:" + api.port).get("/v1/runs").is(200);
    new CheckedClient(api.port, "Origin", "http://shop.test")
        .get("/v1/runs")
        .refuses(403, "loopback");
    assertThat(client.status("GET /v1/runs", "Host: localhost")).isEqualTo(200);
    assertThat(client.status("GET /v1/runs", "Host: localhost.shop.test")).isEqualTo(403);
  }

  @Test
  void aKeyGivesOneRunUntilThatIsDeleted() throws Exception {
    Map<String, Object> submission = RunCases.ofModel(1);
    submission.put("key", "nightly");
    String run = client.submit(submission);

    assertThat(run).endsWith(client.post("/v1/runs", submission).is(200).json().get("id").asText());
    submission.put("pages", List.of(RunCases.page(1)));
    client.post("/v1/runs", submission).refuses(409, stored(run).id(), "Choose a new key");

    client.send("POST", run + "/cancel").is(200);
    client.send("DELETE", run).is(204);
    assertThat(client.submit(submission)).isNotEqualTo(run);
    assertThat(store.list("runs/" + stored(run).id())).isEmpty();
  }

  @Test
  void aBlobThatWasOnlyLookedAtGoesWithItsRun() throws Exception {
    String run = client.submit(Map.of("pages", List.of(Map.of("name", "a.html", "html", "seen"))));
    String blob = "/v1/blobs/" + Hashes.of("seen".getBytes(UTF_8));
    client.send("HEAD", blob).is(200);
    client.send("POST", run + "/cancel").is(200);

    client.send("DELETE", run).is(204);

    client.send("HEAD", blob).is(404);
  }

  @Test
  void anUploadOutlastsOtherRunsAndGoesWithItsOwn() throws Exception {
    String old = client.submit(Map.of("pages", List.of(Map.of("name", "a.html", "html", "found"))));
    String found = Hashes.of("found".getBytes(UTF_8));
    client.send("HEAD", "/v1/blobs/" + found + "?keep=true").is(200);
    String sent = client.upload("sent".getBytes(UTF_8));
    client.send("POST", old + "/cancel").is(200);

    client.send("DELETE", old).is(204);
    client.send("POST", "/v1/prune").is(200);
    String run =
        client.submit(
            Map.of(
                "pages",
                List.of(Map.of("name", "a.html", "blob", found)),
                "assets",
                Map.of("a.css", sent)));
    assertThat(client.post("/v1/prune", Map.of("older_than", "0s")).is(200).json().path("running"))
        .hasSize(1);
    client.send("POST", run + "/cancel").is(200);
    assertThat(
            client
                .post("/v1/prune", Map.of("older_than", "0s", "dry_run", true))
                .json()
                .path("runs"))
        .hasSize(1);
    client.get("/v1/blobs/" + sent).is(200);
    client.post("/v1/prune", Map.of("older_than", "0s")).is(200);

    for (String gone : List.of(run, "/v1/blobs/" + found, "/v1/blobs/" + sent)) {
      client.get(gone).is(404);
    }
    client.post("/v1/prune", Map.of("older_than", "soon")).refuses(400, "older_than", "30d");
    client.send("POST", "/v1/prune?dry_run=true").refuses(400, "JSON body");
  }

  @Test
  void aSnapshotWhoseAssetIsGoneIsRefused() throws Exception {
    String gone = Hashes.of("gone");
    String index = client.upload(Json.encode(AssetIndex.of(Map.of("a.css", gone))));
    String page =
        client.upload(
            Json.encode(new Snapshot(client.upload(new byte[1]), "text/html", List.of(), index)));

    client
        .post("/v1/runs", Map.of("pages", List.of(Map.of("name", "a", "snapshot", page))))
        .refuses(400, gone, "PUT it");
  }

  @Test
  void aRunIsOverAsSoonAsItsLastProgressIsStored() throws Exception {
    String finished = client.submit(RunCases.ofModel(1));
    String paused = client.submit(RunCases.ofModel(1));
    stored(finished).put(new Progress(1, 1, 1, 0, 0, 0, Spend.NONE));
    stored(paused).put(new Progress(1, 1, 0, 0, 0, 0, Spend.NONE, Map.of("The budget", 1)));

    client.send("DELETE", finished).is(204);
    assertThat(client.send("POST", paused + "/resume").json().path("pass").asInt()).isEqualTo(2);
  }

  @Test
  void aJudgementIsStoredOnceAndOnlyWhereItMayStand() throws Exception {
    String run = client.submit(RunCases.ofModel(1));
    Verdict.Source by = Verdict.Source.MEASUREMENT;
    String open = "0".repeat(20);
    String measured = "1".repeat(20);
    stored(run).add(row(open, Verdict.undetermined(by, "", "")));
    stored(run).add(row(measured, Verdict.violated(by, "", List.of())));
    Instant now = Instant.now();
    ObjectNode body =
        Json.MAPPER.valueToTree(
            new Judgement(
                open,
                1,
                "me",
                Verdict.passed(Verdict.Source.MODEL, "Fine.", true),
                true,
                List.of(
                    new Trace.Step(
                        1,
                        0,
                        "submit_verdict",
                        Json.MAPPER.createObjectNode(),
                        true,
                        null,
                        null,
                        now,
                        now)),
                now,
                now));
    ApiDescription.check("Judgement", body);
    String path = run + "/judgements";
    client.post(path, body).refuses(409, "still running");
    client.send("POST", run + "/cancel").is(200);

    client.post(path, body.deepCopy().put("row", measured)).refuses(409, "was measured");
    client.post(path, body.deepCopy().put("row", "../brief")).refuses(400, "row must be");
    ObjectNode lacking = body.deepCopy();
    lacking.withObjectProperty("verdict").remove("summary");
    client.post(path, lacking).refuses(400, "verdict.summary is required");
    client.post(path, body).is(204);
    client.post(path, body).is(204);
    client.post(path, body.deepCopy().put("judge", "you")).refuses(409, "Someone else");
    assertThat(stored(run).history(open)).extracting(Row::judge).containsExactly(null, "me");
  }

  private static Row row(String id, Verdict verdict) {
    return new Row(
        id, 1, "p1", "1.1.1", "probes", "a", verdict, Spend.NONE, "", Instant.EPOCH, Instant.EPOCH);
  }

  @Test
  void aRunIsNotResumedAtAnAddressThatIsNoLongerOffered() throws Exception {
    stop();
    serve(null);
    String run = client.submit(RunCases.ofModel(1));
    client.send("POST", run + "/cancel").is(200);
    stop();
    serve("http://127.0.0.1:2/v1");

    client.send("POST", run + "/resume").refuses(400, "another address");
  }

  @Test
  void uploadsShareTheirRoomAndGiveItBackWhenCutOff() throws Exception {
    String[] largest = {"Expect: 100-continue", "Content-Length: " + 64 * 1024 * 1024};
    try (Socket first = client.begin("PUT /v1/blobs/any", largest)) {
      assertThat(CheckedClient.status(first)).isEqualTo(100);
      assertThat(client.status("PUT /v1/blobs/any", largest)).isEqualTo(429);
      client.upload(new byte[1]);
    }
    Await.until("there is room", () -> client.status("PUT /v1/blobs/any", largest) == 100);
  }

  @Test
  void aDownloadHoldsItsRoomUntilItIsRead() throws Exception {
    String hash = new Blobs(store).put(new byte[64 * 1024 * 1024]);
    String[] upload = {"Expect: 100-continue", "Content-Length: " + 17 * 1024 * 1024};
    try (Socket stalled = client.begin("GET /v1/blobs/" + hash)) {
      assertThat(CheckedClient.status(stalled)).isEqualTo(200);
      assertThat(client.status("PUT /v1/blobs/any", upload)).isEqualTo(429);
    }
    Await.until("there is room", () -> client.status("PUT /v1/blobs/any", upload) == 100);
  }

  @Test
  void aBlobComesBackAsItWasSent() throws Exception {
    byte[] content = new byte[600_000];
    new Random(1).nextBytes(content);
    String path = "/v1/blobs/" + Hashes.of(content);
    client.send("PUT", path, new byte[1]).refuses(400, "another hash");
    client.send("HEAD", path).is(404);
    client.get(path).refuses(404, "no blob");

    client.upload(content);

    assertThat(client.get(path).response().body()).isEqualTo(content);
    assertThat(client.send("HEAD", path).response().headers().firstValue("Content-Length"))
        .contains("600000");
    assertThat(client.get("/v1/blobs/" + client.upload(new byte[0])).is(200).text()).isEmpty();
  }

  @Test
  void aSmallSubmissionDoesNotWaitForALargeOne() throws Exception {
    String html = "large ".repeat(20_000);
    CompletableFuture<Void> held = new CompletableFuture<>();
    CompletableFuture<Void> gate = new CompletableFuture<>();
    serveOn(
        new MemoryStore() {
          @Override
          public void put(String key, byte[] content) {
            if (content.length == html.length()) {
              held.complete(null);
              gate.join();
            }
            super.put(key, content);
          }
        });
    FutureTask<String> large =
        new FutureTask<>(
            () -> client.submit(Map.of("pages", List.of(Map.of("name", "a", "html", html)))));
    new Thread(large).start();
    try {
      Await.until("the large one is being stored", held::isDone);
      client.submit(RunCases.ofModel(1));
    } finally {
      gate.complete(null);
    }
    assertThat(large.get()).startsWith("/v1/runs/");
  }

  @Test
  void requestsForResultsShareOneReadingOfTheManifest() throws Exception {
    AtomicInteger readings = new AtomicInteger();
    serveOn(
        new MemoryStore() {
          @Override
          public Optional<byte[]> get(String key) {
            readings.addAndGet(key.endsWith("/manifest.json") ? 1 : 0);
            return super.get(key);
          }
        });
    String run = client.submit(RunCases.ofModel(1));
    readings.set(0);

    client.get(run + "/results").is(200);
    client.get(run + "/results.csv").is(200);
    client.get(run + "/traces/none").is(404);

    assertThat(readings).hasValue(1);
  }

  private void serveOn(ObjectStore other) {
    stop();
    store = other;
    serve("http://127.0.0.1:1/v1");
  }

  @Test
  void aStoreThatFailsIsAnOutage() throws Exception {
    Files.writeString(folder.resolve("blobs"), "a file in the way");

    client.post("/v1/runs", RunCases.ofModel(1)).refuses(503, "Cannot write");
  }
}
