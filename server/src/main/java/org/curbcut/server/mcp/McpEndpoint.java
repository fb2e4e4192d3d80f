package org.curbcut.server.mcp;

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
import org.curbcut.judge.method.ToolResult;
import org.curbcut.judge.verdict.VerdictRefusal;
import org.curbcut.probes.inspect.ToolSpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers a session's tools and the skills through the MCP SDK. */
public final class McpEndpoint {
  private static final Logger LOG = LoggerFactory.getLogger(McpEndpoint.class);

  private final McpSession session;
  private final @Nullable String judge;

  private McpEndpoint(McpSession session, @Nullable String judge) {
    this.session = session;
    this.judge = judge;
  }

  /**
   * Begins to answer the client, on other threads. {@code judge} is null to take the client's name.
   */
  public static void serve(McpSession session, @Nullable String judge, StdioStreams streams) {
    McpEndpoint protocol = new McpEndpoint(session, judge);
    var unused =
        McpServer.sync(
                new StdioServerTransportProvider(
                    StdioStreams.JSON, streams.input(), streams.output()))
            .jsonMapper(StdioStreams.JSON)
            .serverInfo("curbcut", Version.CURRENT)
            .instructions(Resources.text(McpEndpoint.class, "instructions.md").strip())
            .capabilities(
                McpSchema.ServerCapabilities.builder().tools(false).resources(false, false).build())
            // Calls act on one tab, so they are served in the order in which they were sent.
            .immediateExecution(true)
            // The tools check their own arguments, and a refusal is a step of the trace.
            .validateToolInputs(false)
            .tools(session.tools().stream().map(protocol::tool).toList())
            .resources(Catalog.auditable().stream().map(McpEndpoint::skill).toList())
            .build();
  }

  private SyncToolSpecification tool(ToolSpec spec) {
    return new SyncToolSpecification(
        McpSchema.Tool.builder(spec.name(), StdioStreams.JSON, spec.parameters().toString())
            .description(spec.description())
            .build(),
        this::call);
  }

  private CallToolResult call(McpSyncServerExchange exchange, CallToolRequest request) {
    CallToolResult.Builder result = CallToolResult.builder();
    try {
      JsonNode arguments =
          Json.MAPPER.valueToTree(requireNonNullElse(request.arguments(), Map.of()));
      ToolResult answer =
          session.call(
              request.name(), arguments, judge == null ? nameOf(exchange.getClientInfo()) : judge);
      result.addTextContent(answer.text()).isError(answer.refused());
      for (String blob : answer.images()) {
        result.addContent(
            McpSchema.ImageContent.builder(
                    Base64.getEncoder().encodeToString(session.image(blob)), "image/png")
                .build());
      }
    } catch (InputException | StoreException | InspectionException | VerdictRefusal e) {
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
