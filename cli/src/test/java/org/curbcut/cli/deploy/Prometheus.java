package org.curbcut.cli.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.curbcut.core.Json;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.Prerequisites;
import org.yaml.snakeyaml.Yaml;

/** The real Prometheus, with the project's example of its settings and the project's alerts. */
final class Prometheus {
  static final Path FILES = Prerequisites.checkout().resolve("deploy/monitoring");

  private static final Pattern SELECTOR =
      Pattern.compile("\\b(?!(?:and|or|unless)\\b)[a-z]\\w*+(?! *\\()(\\{[^}]*})?");

  private final int port = Loopback.freePort();
  private final Programs.Running running;

  /** Only the example's addresses and intervals are changed. */
  Prometheus(Programs programs, Pods pods, String token) throws IOException {
    JsonNode config =
        Json.MAPPER.valueToTree(new Yaml().load(Files.readString(FILES.resolve("prometheus.yml"))));
    config.withObject("/global").put("scrape_interval", "2s").put("evaluation_interval", "2s");
    for (JsonNode group : config.at("/scrape_configs/0/static_configs")) {
      int target = pods.port(group.at("/labels/component").asText());
      ((ObjectNode) group).putArray("targets").add("127.0.0.1:" + target);
    }
    programs.write("prometheus/token", token + "\n");
    programs.write("prometheus/alerts.yml", Files.readString(FILES.resolve("alerts.yml")));
    running =
        programs.start(
            Prerequisites.program("prometheus"),
            "--config.file=" + programs.write("prometheus/prometheus.yml", config.toString()),
            "--storage.tsdb.path=prometheus/data",
            "--web.listen-address=127.0.0.1:" + port);
  }

  /** The metrics that an expression reads, each with the labels that it asks for. */
  static List<String> selectors(String expression) {
    String bare = expression.replaceAll("\\bby \\([^)]*\\)|\\[[^]]*]", "");
    return SELECTOR.matcher(bare).results().map(MatchResult::group).toList();
  }

  /** The series that an expression gives now. It fails if Prometheus refuses the expression. */
  JsonNode query(String expression) throws Exception {
    return get("query?query=" + URLEncoder.encode(expression, UTF_8)).path("result");
  }

  void await(String expression) {
    running.await("Prometheus is ready", () -> Loopback.get(port, "/-/ready").isPresent());
    running.await("Prometheus finds " + expression, () -> !query(expression).isEmpty());
  }

  JsonNode alertRules() throws Exception {
    return get("rules").at("/groups/0/rules");
  }

  private JsonNode get(String route) throws Exception {
    String body =
        Loopback.get(port, "/api/v1/" + route)
            .orElseThrow(() -> new AssertionError("Prometheus refused " + route));
    return Json.MAPPER.readTree(body).path("data");
  }
}
