package org.curbcut.cli.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.cli.deploy.Manifests.ROLES;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.Json;
import org.curbcut.core.Version;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * The release archive, unpacked outside the checkout: first as a user's command, and then as the
 * image of the trial overlay. The steps share one archive and one cluster, which are slow to make.
 */
class ReleaseTest {
  private static final String PAGE = "<!doctype html><html lang=en><title>Shop</title><img src=a>";

  private static Programs programs;
  private static Path release;
  private static Path curbcut;

  @BeforeAll
  static void install(@TempDir Path folder) throws IOException {
    programs = new Programs(folder);
    Path script = Prerequisites.checkout().resolve("scripts/package");
    String archive = programs.startWith(System.getenv(), script, "dist").output().strip();
    Path parent = Files.createDirectories(folder.resolve("my programs"));
    programs.start("tar", "-xzf", archive, "-C", parent).output();
    release = parent.resolve("curbcut-" + Version.CURRENT);
    programs.start("chmod", "-R", "a-w", release).output();
    Path bin = Files.createDirectories(folder.resolve("bin"));
    curbcut =
        Files.createSymbolicLink(
            bin.resolve("curbcut"), bin.relativize(release.resolve("bin/curbcut")));
  }

  @AfterAll
  static void stop() {
    programs.close();
  }

  private static List<Path> installedFiles() throws IOException {
    try (Stream<Path> files = Files.walk(release)) {
      return files.toList();
    }
  }

  @Test
  void aLinkToItAuditsAPageAndWritesNothingWhereItIsInstalled() throws IOException {
    List<Path> installed = installedFiles();
    programs.write("shop/page.html", PAGE);
    String audit = "audit shop/page.html --method axe --criteria 1.1.1 --out report";
    programs.start(curbcut, List.of(audit.split(" "))).output();
    assertThat(programs.folder.resolve("report/results.csv")).content().contains("1.1.1", ",true,");
    assertThat(installedFiles()).containsExactlyInAnyOrderElementsOf(installed);
    assertThat(release.resolve("README.txt")).content().contains("Mozilla Public License 2.0");
  }

  @Test
  void theClassArchiveThatTheImageMakesIsUsed() throws IOException {
    // Java 17 leaves out of an archive the main jar of a path with a space.
    Path copy = programs.folder.resolve("copy");
    programs.start("cp", "-R", release, copy).output();
    programs.start("chmod", "-R", "u+w", copy).output();
    // The whole list takes 20 seconds.
    Files.writeString(copy.resolve("app/classes.list"), "java/lang/Object\norg/curbcut/cli/Main\n");
    programs.start(copy.resolve("app/archive-classes")).output();
    Map<String, String> logging = Map.of("CURBCUT_JAVA_OPTS", "-Xlog:class+load");
    assertThat(programs.startWith(logging, copy.resolve("bin/curbcut"), "--version").output())
        .contains("org.curbcut.cli.Main source: shared objects file");
  }

  /** The trial overlay, once the Job's run has finished on it and Prometheus has seen that. */
  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
  class AsTheTrialsImage {
    private final Map<String, Programs.Running> roles = new HashMap<>();
    private Pods pods;
    private Prometheus prometheus;
    private String run;

    @BeforeAll
    void startAndSweep() throws Exception {
      Kubectl kubectl = new Kubectl(programs);
      Manifests trial = kubectl.render("overlays/trial");
      pods = new Pods(programs, trial);
      Programs.Running minio =
          pods.start(trial, "minio", "minio.Dockerfile", Prerequisites.program("minio"));
      Programs.Running kafka =
          programs.start(curbcut, "broker", "--port", pods.port("kafka"), "--data", "kafka");
      pods.awaitProbes("minio", minio);
      kafka.await("Kafka is ready", () -> kafka.err().contains("CURBCUT_KAFKA="));

      for (String role : ROLES) {
        roles.put(role, pods.start(trial, role, "Dockerfile", curbcut));
      }
      for (String role : ROLES) {
        pods.awaitProbes(role, roles.get(role));
      }
      String token = pods.secret(trial.environment("dispatcher").get("CURBCUT_TOKEN"));
      prometheus = Prometheus.of(programs, pods, token);

      Path pages = pods.volume("sweep", "pages");
      Files.writeString(pages.resolve("page.html"), PAGE);
      Files.writeString(
          pages.resolve("labels.csv"),
          "page,criterion,label\npage.html,1.1.1,true\npage.html,3.1.1,false\n");
      run = pods.start(kubectl.render("job"), "sweep", "Dockerfile", curbcut).output().strip();
      String server = "--server=http://127.0.0.1:" + pods.port("dispatcher");
      programs
          .startWith(Map.of("CURBCUT_TOKEN", token), curbcut, "resume", run, server, "--out=sweep")
          .output();
      prometheus.await("sum(up) == 3");
      prometheus.await("sum(curbcut_tasks_seconds_count) >= 4");
      prometheus.await("sum(curbcut_verdicts_scored_total) >= 4");
      prometheus.await("curbcut_consumer_lag");
    }

    @Test
    void theTrialsRolesPassTheirProbesAndFinishTheJobsSweep() throws Exception {
      JsonNode score = Json.MAPPER.readTree(programs.folder.resolve("sweep/score.json").toFile());
      assertThat(score.path("conditions"))
          .extracting(condition -> condition.path("f1").asDouble())
          .containsExactly(1.0, 1.0);
      assertThat(programs.folder.resolve("sweep/results.csv")).content().hasLineCount(5);
      for (String role : ROLES) {
        assertThat(Loopback.get(pods.port(role), "/q/metrics")).as("no token").isEmpty();
      }
    }

    /** The selectors of these expressions that match no scraped series. */
    private Set<String> unknown(List<String> expressions) throws Exception {
      Set<String> unknown = new TreeSet<>();
      for (String expression : expressions) {
        prometheus.query(expression);
        assertThat(Prometheus.selectors(expression)).as(expression).isNotEmpty();
        for (String selector : Prometheus.selectors(expression)) {
          if (prometheus.query(selector).isEmpty()) {
            unknown.add(selector);
          }
        }
      }
      return unknown;
    }

    @Test
    void theDashboardReadsOnlySeriesThatExist() throws Exception {
      JsonNode dashboard =
          Json.MAPPER.readTree(Prometheus.FILES.resolve("dashboard.json").toFile());
      List<String> expressions = new ArrayList<>();
      for (JsonNode target : dashboard.findParents("expr")) {
        String expression =
            target.path("expr").asText().replaceAll("\\$__(rate_interval|range)", "1m");
        expressions.add(expression);
        // A legend names a label, which the series must have.
        Pattern.compile("\\{\\{(\\w+)}}")
            .matcher(target.path("legendFormat").asText())
            .results()
            .map(label -> "{" + label.group(1) + "!=\"\"}")
            .map(has -> Prometheus.selectors(expression).get(0).replaceFirst("\\{.*", "") + has)
            .forEach(expressions::add);
      }
      assertThat(expressions).isNotEmpty();
      assertThat(unknown(expressions)).isEmpty();
    }

    @Test
    void theAlertsReadOnlySeriesThatExistAndNoneIsRaised() throws Exception {
      List<String> expressions = prometheus.alertRules().findValuesAsText("query");
      assertThat(expressions).isNotEmpty();
      assertThat(unknown(expressions)).isEmpty();
      for (String expression : expressions) {
        // For a few seconds after a run starts, its tasks are out and none is scored.
        prometheus.await("absent(" + expression + ")");
      }
    }

    @Test
    void theDocsListOnlyMetricsThatExist() throws Exception {
      String docs = Files.readString(Prerequisites.checkout().resolve("docs/monitoring.md"));
      List<String> names =
          Pattern.compile("`(curbcut_\\w+)`")
              .matcher(docs)
              .results()
              .map(name -> name.group(1).replaceFirst("_seconds$", "_seconds_bucket"))
              .toList();
      assertThat(names).isNotEmpty();
      assertThat(unknown(names)).isEmpty();
    }

    @Test
    void aWrongNameOrLabelWouldBeNoticed() throws Exception {
      String wrong =
          "sum by (le) (rate(curbcut_task_total[1m])) or up or curbcut_consumer_lag{role=\"x\"}";
      assertThat(unknown(List.of(wrong)))
          .containsExactly("curbcut_consumer_lag{role=\"x\"}", "curbcut_task_total");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void eachRoleEndsCleanlyOnSigtermAndHasLoggedOnlyJson() throws Exception {
      roles.values().forEach(role -> role.process().destroy());
      List<String> runs = new ArrayList<>();
      for (Programs.Running role : roles.values()) {
        assertThat(role.output()).isEmpty();
        for (String line : role.err().lines().toList()) {
          assertThat(line).startsWith("{");
          runs.add(Json.MAPPER.readTree(line).at("/mdc/run").asText());
        }
      }
      assertThat(runs).contains(run);
    }
  }
}
