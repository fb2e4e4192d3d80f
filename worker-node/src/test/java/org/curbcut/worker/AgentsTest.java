package org.curbcut.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.cost.Price;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.run.Agent;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Limits;
import org.curbcut.judge.agent.Agents;
import org.curbcut.judge.verdict.Judgement;
import org.curbcut.testing.Await;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shell scripts stand in for the agents. They judge nothing. */
class AgentsTest {
  private static final String PAGE = WorkerFixture.imagePage("");

  @TempDir Path folder;

  private Path script(String name, String body) throws IOException {
    Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private WorkerFixture fixture(String command, Agent.Request request, int seconds) {
    Agents agents =
        new Agents(
            new Settings(
                Map.of(
                    Agents.VARIABLE,
                    command,
                    "PATH",
                    folder + ":/usr/bin:/bin",
                    "CURBCUT_HOME",
                    "/labels",
                    "CURBCUT_COMMAND_ENV",
                    "OTHER, OWN_API_KEY",
                    "OWN_API_KEY",
                    "key-of-the-agent",
                    "AWS_SECRET_ACCESS_KEY",
                    "key-of-the-store",
                    "SITE_PASSWORD",
                    "key-of-the-site",
                    "MAX_TOKENS",
                    "900",
                    "OPENAI_API_KEY",
                    "key-of-openai",
                    "ANTHROPIC_API_KEY",
                    WorkerFixture.KEY)));
    Price price =
        new Price(
            new BigDecimal("5e-6"),
            new BigDecimal("5e-7"),
            BigDecimal.ZERO,
            new BigDecimal("3e-5"),
            new BigDecimal("3e-5"));
    return new WorkerFixture(
        Condition.of(new Agent(agents.commands().get(0).name(), request, seconds, price)),
        Limits.DEFAULT,
        agents);
  }

  private List<Row> audit(String command, int seconds) {
    return fixture(command, Agent.Request.CRITERIA, seconds)
        .answerPage(TestPages.save(PAGE), "1.1.1", "1.4.1");
  }

  @Test
  void anAgentGetsThePageAndItsAssetsInAFolderOfItsOwn() throws IOException {
    Path seen = folder.resolve("seen");
    Path agent =
        script(
            "my agent",
            """
            { pwd; find . -type f | sort; env; cat; } > "$1"
            echo 'Done: {"violations": [{"criterion": "1.1.1", "description": "No alt."}], "cost_usd": 0.5}'
            """);
    String snapshot =
        TestPages.save(
            PAGE + "<link rel=stylesheet href=css/a.css><a href=other.html>Other</a>",
            Map.of(
                "css/a.css",
                "p { background: url(../b.svg) }".getBytes(UTF_8),
                "b.svg",
                new byte[1],
                "other.html",
                new byte[1],
                "unused.css",
                new byte[1]));
    List<Row> rows =
        fixture("'" + agent + "' " + seen, Agent.Request.CRITERIA, 30)
            .answerPage(snapshot, "1.1.1", "1.4.1");
    assertThat(rows)
        .extracting(row -> row.verdict().result())
        .containsExactly(Result.TRUE, Result.FALSE);
    assertThat(rows).allSatisfy(row -> assertThat(row.spend().usd()).isEqualByComparingTo("0.25"));
    List<String> lines = Files.readAllLines(seen);
    assertThat(lines.get(0)).matches(".*/[0-9a-f]{20}");
    assertThat(Path.of(lines.get(0))).doesNotExist();
    assertThat(lines)
        .filteredOn(line -> line.startsWith("./"))
        .containsExactly("./b.svg", "./css/a.css", "./page.html");
    assertThat(lines)
        .contains("2.4.7 Focus Visible")
        .noneMatch(line -> line.startsWith("CURBCUT_"));

    fixture("'" + agent + "' " + seen, Agent.Request.BRIEF, 30).answerPage(snapshot, "1.1.1");
    assertThat(seen).content().contains("page.html").doesNotContain("2.4.7");
  }

  @Test
  void anAgentCannotPassAPageThatNeverRendered() throws IOException {
    Path agent = script("agent", "echo '{\"violations\": []}'");

    List<Row> rows =
        fixture(agent.toString(), Agent.Request.BRIEF, 30)
            .answerPage(TestPages.save("<div id=root></div><script>start()</script>"), "1.1.1");

    assertThat(rows.get(0).verdict().evidenceGap()).contains("start is not defined");
    assertThat(Judgement.outranks(rows.get(0), Result.FALSE, true)).isPresent();
  }

  @Test
  void anAgentThatOverrunsIsEndedWithItsChildren() throws IOException {
    Path pid = folder.resolve("pid");
    List<Row> rows = audit(script("slow", "sleep 600 & echo $! > " + pid + "; wait").toString(), 1);
    assertThat(rows)
        .allSatisfy(
            row -> {
              assertThat(row.verdict().failure()).isEqualTo(Failure.COMMAND);
              assertThat(row.spend().usd()).isNull();
            });
    long child = Long.parseLong(Files.readString(pid).strip());
    Await.until(
        "the child has ended",
        () -> ProcessHandle.of(child).flatMap(process -> process.info().command()).isEmpty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "echo All fine | UNREADABLE_REPLY",
        "echo '{\"violations\": []}'; echo $OWN_API_KEY >&2; exit 1 | COMMAND"
      })
  void anAgentThatFailsNeverPassesAPage(String body, Failure failure) throws IOException {
    List<Row> rows = audit(script("agent", body).toString(), 30);
    assertThat(rows).extracting(row -> row.verdict().failure()).containsExactly(failure, failure);
    assertThat(Json.compact(rows)).doesNotContain("key-of-the-agent");
  }

  @Test
  void aCommandLineGetsOnlyTheSecretsThatAreNamedForIt() throws IOException {
    Path seen = folder.resolve("seen");
    assertThat(audit(script("agent", "env > " + seen).toString(), 30)).hasSize(2);
    assertThat(seen)
        .content()
        .contains("OWN_API_KEY=key-of-the-agent", "MAX_TOKENS=900")
        .doesNotContain("key-of-the-store", "key-of-the-site", "key-of-openai", WorkerFixture.KEY);
  }

  @Test
  void claudeCodeIsRunWithoutConfigurationOrNetworkTools() throws IOException {
    script(
        "claude",
        "{ echo \"$@\"; env; } > "
            + folder
            + """
            /seen
            printf '%s' '{"type":"result","is_error":false,"result":"{\\"violations\\":[\\"1.4.1\\"]}","total_cost_usd":0.2}'
            """);
    List<Row> rows = audit("claude-code:sonnet", 30);
    assertThat(rows.get(1).verdict().result()).isEqualTo(Result.TRUE);
    assertThat(rows.get(1).spend().usd()).isEqualByComparingTo("0.1");
    assertThat(folder.resolve("seen"))
        .content()
        .contains(
            "--safe-mode",
            "--strict-mcp-config",
            "--tools Read,Grep,Glob --model sonnet",
            WorkerFixture.KEY)
        .doesNotContain("key-of-openai", "key-of-the-store");
  }

  @Test
  void codexIsBilledFromItsTokens() throws IOException {
    script(
        "codex",
        "echo \"$@\" > "
            + folder
            + """
            /seen
            printf '%s\\n' '{"type":"item.completed","item":{"type":"agent_message","text":"{\\"violations\\":[]}"}}'
            echo '{"type":"turn.completed","usage":{"input_tokens":1000,"cached_input_tokens":400,"output_tokens":50}}'
            """);
    List<Row> rows = audit("codex", 30);
    assertThat(rows).extracting(row -> row.verdict().result()).containsOnly(Result.FALSE);
    assertThat(rows.get(0).spend().plus(rows.get(1).spend()).usd())
        .isEqualByComparingTo(WorkerFixture.CALL);
    assertThat(folder.resolve("seen"))
        .content()
        .contains("--ignore-user-config", "--sandbox read-only", "web_search=disabled");
  }

  @Test
  void aRunCannotNameACommandThatTheOperatorHasNotAllowed() {
    Path made = folder.resolve("made");
    WorkerFixture fixture =
        new WorkerFixture(Condition.of(new Agent("touch " + made, Agent.Request.BRIEF, 30, null)));
    assertThat(fixture.defer("1.1.1", PAGE)).contains("is not set up here");
    assertThat(made).doesNotExist();
  }

  @Test
  void anEmptyQuotaPausesAnAgent() throws IOException {
    Path starts = folder.resolve("starts");
    Path agent = script("agent", "echo x >> " + starts + "; echo Usage limit reached >&2; exit 1");
    WorkerFixture fixture = fixture(agent.toString(), Agent.Request.BRIEF, 30);
    assertThat(fixture.defer("1.1.1", PAGE)).contains("is paused", "Usage limit");
    assertThat(fixture.defer("1.1.1", PAGE + "<p>")).contains("is paused");
    assertThat(Files.readAllLines(starts)).hasSize(1);
  }

  @Test
  void aKeyInACommandLineIsNeverStoredOrShown() throws IOException {
    List<Row> rows = audit(script("agent", "echo $2 >&2; exit 1") + " --token typed-secret", 30);
    assertThat(Json.compact(rows)).contains("[key]").doesNotContain("typed-secret");
    assertThatThrownBy(() -> audit("MY_KEY=typed-secret agent", 30))
        .hasMessageContaining("Export the variable")
        .hasMessageNotContaining("typed-secret");
  }
}
