package org.curbcut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.probes.inspect.ToolSpec;
import org.curbcut.probes.tool.BrowserInspector;
import org.junit.jupiter.api.Test;

class McpTest extends AsAUser {
  private static Map<String, Object> blame(String selector, int step) {
    return Map.of(
        "result",
        "true",
        "summary",
        "Wrong.",
        "findings",
        List.of(Map.of("selector", selector, "description", "d", "steps", List.of(step))));
  }

  @Test
  void anAgentAuditsASiteAndSettlesItsOpenRows() throws IOException {
    user.writeSite(3);
    Path page =
        user.write(
            "site/plain.html",
            "<!doctype html><html lang=en><title>Shop</title><h1>Hello</h1><img src=disc.svg>");
    try (McpAgent agent = new McpAgent(user)) {
      assertThat(agent.client.listTools().tools())
          .extracting(McpSchema.Tool::name)
          .containsAll(BrowserInspector.allTools().stream().map(ToolSpec::name).toList())
          .contains("submit_verdict", "next_row");
      assertThat(agent.client.listResources().resources()).hasSize(Catalog.auditable().size());
      assertThat(
              agent
                  .client
                  .readResource(new McpSchema.ReadResourceRequest("curbcut://skills/1.1.1"))
                  .contents()
                  .toString())
          .contains(agent.ok("get_skill", Map.of("criterion", "1.1.1")));
      assertThat(agent.refused("screenshot", Map.of())).contains("next_row or open_page");
      assertThat(agent.refused("audit", Map.of("pages", List.of("--help"))))
          .contains("--help does not exist");
      assertThat(agent.refused("next_row", Map.of("run", "none"))).contains("There is no run none");
      assertThat(agent.refused("next_row", Map.of("id", "x"))).contains("no argument 'id'");

      agent.ok("open_page", Map.of("page", page.toString()));
      assertThat(agent.ok("query_elements", Map.of("selector", "h1"))).contains("Hello");
      assertThat(agent.refused("submit_verdict", blame("h1", 1))).contains("No row is taken");

      JsonNode audit =
          Json.MAPPER.readTree(
              agent.ok(
                  "audit",
                  Map.of(
                      "pages",
                      List.of(page.getParent().toString()),
                      "criteria",
                      List.of("1.1.1"))));
      assertThat(audit.path("undetermined").asInt()).isEqualTo(3);
      assertThat(audit.at("/violations/0/page").asText()).endsWith("plain.html");
      assertThat(audit.at("/conformance/probes/Partially Supports/0").asText()).isEqualTo("1.1.1");
      Map<String, Object> run = Map.of("run", audit.path("run").asText());

      McpSchema.CallToolResult row = agent.call("next_row", run);
      assertThat(row.content()).hasAtLeastOneElementOfType(McpSchema.ImageContent.class);
      assertThat(row.toString())
          .contains("Criterion 1.1.1", "Teal disc")
          .doesNotContain("hidden-name");
      int step =
          Json.MAPPER
              .readTree(agent.ok("query_elements", Map.of("selector", "img")))
              .path("step")
              .asInt();
      assertThat(agent.refused("submit_verdict", blame("title", step))).contains("did not cover");
      assertThat(agent.ok("submit_verdict", blame("img", step))).contains("stored as true");

      agent.ok("next_row", run);
      agent.refused("submit_verdict", blame("#no", 1));
      agent.refused("submit_verdict", blame("#no", 1));
      assertThat(agent.refused("submit_verdict", blame("#no", 1)))
          .contains("stored as undetermined");

      Map<String, Object> pass = Map.of("result", "false", "summary", "Fine.");
      agent.ok("next_row", run);
      assertThat(agent.ok("next_row", run)).contains("did not answer are left: 1");
      agent.ok("next_row", run);
      agent.ok("submit_verdict", pass);
      assertThat(agent.ok("next_row", run)).contains("No open row");
      agent.ok(
          "next_row", Map.of("run", run.get("run"), "row", audit.at("/violations/0/row").asText()));
      assertThat(agent.ok("submit_verdict", pass)).contains("Not applied");

      assertThat(agent.ok("list_runs", Map.of())).contains("\"violated\":2");
      assertThat(user.results("home/reports/" + run.get("run")))
          .extracting(line -> line.get("result") + " " + line.get("judge"))
          .containsExactlyInAnyOrder(
              "true ", "true test-agent", "undetermined test-agent", "false test-agent");
      assertThat(user.results("home/reports/" + run.get("run")))
          .anyMatch(line -> line.get("tools").contains("query_elements*1 submit_verdict*2"));

      JsonNode second =
          Json.MAPPER.readTree(
              agent.ok(
                  "audit",
                  Map.of("pages", List.of(page.toString()), "criteria", List.of("1.1.1"))));
      assertThat(second.path("run")).isNotEqualTo(audit.path("run"));
      assertThat(second.path("violated").asInt()).isEqualTo(1);
      assertThat(Path.of(second.path("report").asText())).exists();
    }
  }

  @Test
  void aBadLineIsAnsweredAndTheEndOfInputEndsTheServer() throws IOException {
    User.Running server = user.start("mcp");
    try (OutputStream in = server.process().getOutputStream()) {
      in.write(
          """
          not json
          {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"x","version":"1"}}}
          {"jsonrpc":"2.0","method":"notifications/initialized"}
          {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"list_runs"}}
          """
              .getBytes(UTF_8));
    }
    List<String> lines = server.endsWith(0).out().lines().toList();
    assertThat(lines).hasSize(3).allMatch(line -> line.startsWith("{\"jsonrpc\""));
    assertThat(lines.get(0)).contains("-32700");
    assertThat(lines.get(2)).contains("\"text\":\"[]\"");
  }
}
