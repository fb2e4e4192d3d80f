package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.testing.Prerequisites;

/** The MCP SDK's own client, connected to {@code ./curbcut mcp}. */
public final class McpAgent implements AutoCloseable {
  public final McpSyncClient client;

  public McpAgent(User user, String... options) {
    ServerParameters server =
        ServerParameters.builder(Prerequisites.checkout().resolve("curbcut").toString())
            .args(Stream.concat(Stream.of("mcp"), Stream.of(options)).toList())
            .env(user.environment)
            .build();
    client =
        McpClient.sync(
                new StdioClientTransport(server, new JacksonMcpJsonMapper(new ObjectMapper())))
            .clientInfo(McpSchema.Implementation.builder("test-agent", "1").build())
            .initializationTimeout(Duration.ofMinutes(2))
            .requestTimeout(Duration.ofMinutes(3))
            .build();
    client.initialize();
  }

  public McpSchema.CallToolResult call(String tool, Map<String, Object> arguments) {
    return client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
  }

  /** The text of a call that must succeed. */
  public String ok(String tool, Map<String, Object> arguments) {
    return text(call(tool, arguments), false);
  }

  /** The text of a call that must be refused. */
  public String refused(String tool, Map<String, Object> arguments) {
    return text(call(tool, arguments), true);
  }

  private static String text(McpSchema.CallToolResult result, boolean error) {
    String text = ((McpSchema.TextContent) result.content().get(0)).text();
    assertThat(result.isError()).as(text).isEqualTo(error);
    return text;
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
