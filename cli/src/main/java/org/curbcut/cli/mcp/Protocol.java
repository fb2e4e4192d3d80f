package org.curbcut.cli.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.InspectionException;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.core.Texts;
import org.curbcut.core.Version;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.store.StoreException;
import org.curbcut.core.verdict.Objection;
import org.curbcut.judge.method.Shown;
import org.curbcut.probes.inspect.ToolSpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers a session's tools and the skills through the MCP SDK. */
public final class Protocol {
  private static final Logger LOG = LoggerFactory.getLogger(Protocol.class);

  private final Session session;
  private final @Nullable String judge;

  private Protocol(Session session, @Nullable String judge) {
    this.session = session;
    this.judge = judge;
  }

  /**
   * Begins to answer the client, on other threads. {@code judge} is null to take the client's name.
   */
  public static void serve(Session session, @Nullable String judge, Pipes pipes) {
    Protocol protocol = new Protocol(session, judge);
    var unused =
        McpServer.sync(new StdioServerTransportProvider(Pipes.JSON, pipes.input(), pipes.output()))
            .jsonMapper(Pipes.JSON)
            .serverInfo("curbcut", Version.CURRENT)
            .instructions(Resources.text(Protocol.class, "instructions.md").strip())
            .capabilities(
                McpSchema.ServerCapabilities.builder().tools(false).resources(false, false).build())
            // Calls act on one tab, so they are served in the order in which they were sent.
            .immediateExecution(true)
            // The tools check their own arguments, and a refusal is a step of the trace.
            .validateToolInputs(false)
            .tools(session.tools().stream().map(protocol::tool).toList())
            .resources(Catalog.auditable().stream().map(Protocol::skill).toList())
            .build();
  }

  private SyncToolSpecification tool(ToolSpec spec) {
    return new SyncToolSpecification(
        McpSchema.Tool.builder(spec.name(), Pipes.JSON, spec.parameters().toString())
            .description(spec.description())
            .build(),
        this::call);
  }

  private CallToolResult call(McpSyncServerExchange exchange, CallToolRequest request) {
    CallToolResult.Builder result = CallToolResult.builder();
    try {
      JsonNode arguments =
          Json.MAPPER.valueToTree(requireNonNullElse(request.arguments(), Map.of()));
      Shown shown =
          session.call(
              request.name(), arguments, judge == null ? nameOf(exchange.getClientInfo()) : judge);
      result.addTextContent(shown.text()).isError(shown.refused());
      for (String blob : shown.images()) {
        result.addContent(
            McpSchema.ImageContent.builder(
                    Base64.getEncoder().encodeToString(session.image(blob)), "image/png")
                .build());
      }
    } catch (InputException | StoreException | InspectionException | Objection e) {
      result.addTextContent(String.valueOf(e.getMessage())).isError(true);
    } catch (RuntimeException e) {
      LOG.error("A call failed unexpectedly", e);
      result.addTextContent("Curbcut failed unexpectedly: " + Causes.root(e)).isError(true);
    }
    return result.build();
  }

  private static String nameOf(McpSchema.@Nullable Implementation client) {
    String name =
        client == null
            ? ""
            : requireNonNullElse(client.name(), "").replaceAll("\\p{Cc}", " ").strip();
    return name.isEmpty() ? "unnamed" : Texts.cut(name, 80);
  }

  private static SyncResourceSpecification skill(Criterion criterion) {
    String uri = "curbcut://skills/" + criterion.id();
    return new SyncResourceSpecification(
        McpSchema.Resource.builder(uri, criterion.id() + " " + criterion.name())
            .mimeType("text/markdown")
            .build(),
        (exchange, request) ->
            McpSchema.ReadResourceResult.builder(
                    List.of(
                        McpSchema.TextResourceContents.builder(uri, Skills.of(criterion))
                            .mimeType("text/markdown")
                            .build()))
                .build());
  }
}
