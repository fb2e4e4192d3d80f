package org.curbcut.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.curbcut.core.Json;
import org.curbcut.core.Threads;
import org.curbcut.core.Waits;
import org.jspecify.annotations.Nullable;

/**
 * The client's two streams. The SDK tells nobody when its input ends, and stops reading at a line
 * that it cannot parse, so this sees each line first. It also answers pings, which would wait
 * behind a long call.
 */
public final class StdioStreams {
  static final McpJsonMapper JSON = new JacksonMcpJsonMapper(new ObjectMapper());

  private static final int MAX_LINE_BYTES = 1024 * 1024;
  private static final Duration LAST_REPLY = Duration.ofMillis(500);

  private final InputStream in;
  private final OutputStream out;
  private final BlockingQueue<byte[]> messages = new ArrayBlockingQueue<>(100);
  private volatile boolean ended;

  public StdioStreams(InputStream in, OutputStream out) {
    this.in = new BufferedInputStream(in);
    this.out = out;
  }

  /** Whether the client has gone. */
  public boolean ended() {
    return ended;
  }

  /** The SDK locks this while it writes a message. */
  OutputStream output() {
    return out;
  }

  /** The client's well-formed messages. */
  InputStream input() {
    Threads.daemons("mcp-input").newThread(this::listen).start();
    return new InputStream() {
      private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

      @Override
      public int read() throws IOException {
        return refill().read();
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return refill().read(into, offset, length);
      }

      private ByteArrayInputStream refill() {
        if (line.available() == 0) {
          line = new ByteArrayInputStream(nextMessage());
        }
        return line;
      }
    };
  }

  /** Empty at the end. */
  private byte[] nextMessage() {
    byte[] message = {};
    try {
      message = messages.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (message.length == 0) {
      // The SDK drops replies that are still queued once it sees the end.
      Waits.sleep(LAST_REPLY);
      ended = true;
    }
    return message;
  }

  private void listen() {
    try {
      for (String line = nextLine(); line != null; line = nextLine()) {
        if (!line.isBlank()) {
          pass(line);
        }
      }
      messages.put(new byte[0]);
    } catch (IOException | InterruptedException gone) {
      ended = true;
    }
  }

  private void pass(String line) throws IOException, InterruptedException {
    ObjectNode reply = Json.MAPPER.createObjectNode().put("jsonrpc", "2.0");
    McpSchema.JSONRPCMessage message = parse(line);
    if (message == null) {
      reply
          .putNull("id")
          .putObject("error")
          .put("code", McpSchema.ErrorCodes.PARSE_ERROR)
          .put("message", "A line must be one JSON-RPC message of up to 1 MB.");
    } else if (message instanceof McpSchema.JSONRPCRequest request
        && McpSchema.METHOD_PING.equals(request.method())) {
      reply.putPOJO("id", request.id()).putObject("result");
    } else {
      messages.put((line + "\n").getBytes(UTF_8));
      return;
    }
    synchronized (out) {
      out.write((reply + "\n").getBytes(UTF_8));
      out.flush();
    }
  }

  private @Nullable String nextLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next = in.read();
    if (next < 0) {
      return null;
    }
    for (; next >= 0 && next != '\n'; next = in.read()) {
      if (next != '\r' && line.size() < MAX_LINE_BYTES) {
        line.write(next);
      }
    }
    return line.toString(UTF_8);
  }

  private static McpSchema.@Nullable JSONRPCMessage parse(String line) {
    try {
      return McpSchema.deserializeJsonRpcMessage(JSON, line);
    } catch (IOException | RuntimeException malformed) {
      return null;
    }
  }
}
