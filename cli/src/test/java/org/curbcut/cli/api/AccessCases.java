package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

/** Who may call the API, with how much, and what a submission cannot reach. */
abstract class AccessCases {
  private static final int MEGABYTE = 1024 * 1024;

  private final SecuredCluster cluster;
  private final CheckedClient client;

  AccessCases(SecuredCluster cluster) {
    this.cluster = cluster;
    this.client = cluster.client;
  }

  @Test
  void everyRouteButHealthNeedsTheToken() throws Exception {
    List<CheckedClient> strangers =
        List.of(
            new CheckedClient(cluster.port),
            new CheckedClient(cluster.port, "Authorization", "Bearer " + cluster.token + "x"),
            new CheckedClient(cluster.port, "Authorization", "Basic  " + cluster.token));
    for (ApiDescription.Operation route : ApiDescription.operations()) {
      boolean health = route.path().startsWith("/q/health");
      assertThat(route.spec().has("security")).as(route.path()).isEqualTo(health);
      for (CheckedClient stranger : strangers) {
        stranger.send(route.method(), route.path().replaceAll("[{}]", "")).is(health ? 200 : 401);
      }
    }
    for (String path : List.of("/", "/q/health/../metrics", "//v1/runs", "/q/health/group")) {
      assertThat(strangers.get(0).status("GET " + path)).as(path).isEqualTo(401);
    }
    assertThat(client.get("/q/metrics").is(200).text()).contains("curbcut_tasks");
    assertThat(client.get("/v1/openapi.json").is(200).json()).isEqualTo(ApiDescription.DOCUMENT);
    assertThat(cluster.log()).doesNotContain(cluster.token);
  }

  @Test
  void aBodyOverItsLimitIsRefusedUnread() throws Exception {
    Map<String, Integer> limits =
        Map.of("POST /v1/runs", 16, "PUT /v1/blobs/any", 64, "POST /v1/runs/any/resume", 1);
    for (var route : limits.entrySet()) {
      int most = route.getValue() * MEGABYTE;
      String expect = "Expect: 100-continue";
      assertThat(client.status(route.getKey(), expect, "Content-Length: " + most)).isEqualTo(100);
      assertThat(client.status(route.getKey(), expect, "Content-Length: " + (most + 1)))
          .isEqualTo(413);
      assertThat(client.status(route.getKey(), "Transfer-Encoding: chunked")).isEqualTo(411);
    }
    client.send("POST", "/v1/runs", new byte[16 * MEGABYTE + 1]).refuses(413, "16 MB");
  }

  @Test
  void aRunOfTooManyPagesOrRowsIsRefused() throws Exception {
    client.post("/v1/runs", Map.of("pages", pages(50_001))).refuses(413, "50000 pages");
    Object manyRows =
        Map.of(
            "pages", pages(20_001),
            "criteria", List.of("1.1.1"),
            "models", List.of(SecuredCluster.MODEL),
            "repeats", 100);
    client.post("/v1/runs", manyRows).refuses(413, "2000100 rows");
  }

  private static List<Map<String, String>> pages(int count) {
    return IntStream.range(0, count).mapToObj(i -> Map.of("name", "p" + i, "html", "x")).toList();
  }

  @Test
  void aSubmissionCannotSendAKeyElsewhere() throws Exception {
    String run = client.submit(RunCases.ofModel(1));
    client.outcome(run);
    ObjectNode brief = (ObjectNode) client.get(run + "/records?path=brief.json").json();
    brief.remove("format");
    JsonNode runs = client.get("/v1/runs").json();

    try (ScriptedModel elsewhere = ScriptedModel.saying(ScriptedModel.verdict("false"))) {
      client
          .post("/v1/runs", with(brief, "/conditions/0/model", "base_url", elsewhere.baseUrl()))
          .refuses(400, "operator chooses the address");
    }
    client
        .post("/v1/runs", with(brief, "/conditions/0/model/tuning", "key_variable", "A_API_KEY"))
        .refuses(400, "operator chooses the address and the key");
    client
        .post("/v1/runs", with(brief, "/conditions/0/model", "name", "another"))
        .refuses(400, "does not offer compatible:another");
    client
        .post("/v1/runs", with(brief, "/conditions/0", "method", "command"))
        .refuses(400, "outside agent");
    assertThat(client.get("/v1/runs").json()).hasSameSizeAs(runs);

    int before = cluster.model.requests().size();
    client.outcome(client.submit(with(brief, "/conditions/0/model", "base_url", null)));
    assertThat(cluster.model.requests().stream().skip(before))
        .extracting(ScriptedModel.Request::authorization)
        .containsOnly("Bearer " + SecuredCluster.MODEL_KEY);
    assertThat(client.get("/v1/models").is(200).text() + brief)
        .contains("scripted")
        .doesNotContain(SecuredCluster.MODEL_KEY);
  }

  private static Object with(ObjectNode brief, String place, String key, String value) {
    ObjectNode changed = brief.deepCopy();
    ((ObjectNode) changed.at(place)).put(key, value);
    return Map.of(
        "pages", List.of(RunCases.page(0)), "criteria", List.of("1.1.1"), "brief", changed);
  }

  @Test
  void aSubmissionCannotReadTheServersFiles() throws Exception {
    String script = "document.write('<img src=no-alt.png>')";
    Path file = cluster.operator.write("private.js", script);
    for (String key : List.of("path", "url", "blob", "snapshot")) {
      client
          .post("/v1/runs", Map.of("pages", List.of(Map.of("name", "a", key, file.toString()))))
          .refuses(400, "pages[1]");
    }
    client
        .post("/v1/runs", Map.of("pages", List.of(Map.of("name", "private.js"))))
        .refuses(400, "reads no file");

    StringBuilder prying = new StringBuilder("<title>Shop</title><body>");
    for (Object source : List.of(file.toUri(), file, "private.js", "../".repeat(20) + file)) {
      prying.append("<script src='").append(source).append("'></script>");
    }
    String run =
        client.submit(
            Map.of(
                "pages",
                List.of(
                    Map.of("name", "prying.html", "html", prying),
                    Map.of("name", "fair.html", "html", "<body><script src=own.js></script>")),
                "assets",
                Map.of("own.js", client.upload(script.getBytes(UTF_8))),
                "criteria",
                List.of("1.1.1"),
                "methods",
                List.of("axe")));
    client.outcome(run);

    // The script adds a violation. Without it, the page is known to be incomplete.
    assertThat(client.get(run + "/results").json().findValuesAsText("result"))
        .containsExactly("undetermined", "true");
    for (String path : List.of("../../blobs", "/private.js", "brief.json/a.json", "")) {
      client.get(run + "/records?path=" + path).refuses(400, "path must name a record");
    }
    client.get("/v1/blobs/private.js").refuses(400, "SHA-256");
  }
}
