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
import org.curbcut.testing.Await;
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

  /** The example for the local cluster, with the addresses of these pods. */
  static Prometheus of(Programs programs, Pods pods, String token) throws IOException {
    JsonNode config = example("prometheus.yml");
    for (JsonNode group : config.at("/scrape_configs/0/static_configs")) {
      int target = pods.port(group.at("/labels/component").asText());
      ((ObjectNode) group).putArray("targets").add("127.0.0.1:" + target);
    }
    return new Prometheus(programs, config, token);
  }

  /** The example for Kubernetes, with the API server of this kubectl. */
  static Prometheus ofKubernetes(Programs programs, Kubectl kubectl) throws IOException {
    JsonNode config = example("prometheus-kubernetes.yml");
    config
        .withObject("/scrape_configs/0/kubernetes_sd_configs/0")
        .put("kubeconfig_file", kubectl.config.toString());
    Prometheus prometheus = new Prometheus(programs, config, "unused");
    Await.until(
        "Prometheus starts", () -> prometheus.ready() || !prometheus.running.process().isAlive());
    Prerequisites.require(
        !prometheus.running.err().contains("field kubernetes_sd_configs not found"),
        "a Prometheus with Kubernetes discovery, which Debian leaves out");
    return prometheus;
  }

  private static JsonNode example(String name) throws IOException {
    return Json.MAPPER.valueToTree(new Yaml().load(Files.readString(FILES.resolve(name))));
  }

  private Prometheus(Programs programs, JsonNode config, String token) throws IOException {
    config.withObject("/scrape_configs/0").put("scrape_interval", "1s");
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
    running.await("Prometheus is ready", this::ready);
    running.await("Prometheus finds " + expression, () -> !query(expression).isEmpty());
  }

  JsonNode alertRules() throws Exception {
    return get("rules").at("/groups/0/rules");
  }

  private boolean ready() throws InterruptedException {
    return Loopback.get(port, "/-/ready").isPresent();
  }

  private JsonNode get(String route) throws Exception {
    String body =
        Loopback.get(port, "/api/v1/" + route)
            .orElseThrow(() -> new AssertionError("Prometheus refused " + route));
    return Json.MAPPER.readTree(body).path("data");
  }
}
