package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.testing.Await;

/** Calls the API on loopback, and holds every response against its description. */
final class CheckedClient {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final int port;
  private final String[] headers;

  record Reply(HttpResponse<byte[]> response) {
    Reply is(int status) {
      assertThat(response.statusCode()).as(() -> response + ": " + text()).isEqualTo(status);
      return this;
    }

    void refuses(int status, String... words) throws IOException {
      assertThat(is(status).json().path("error").asText()).contains(words);
    }

    String text() {
      return new String(response.body(), UTF_8);
    }

    JsonNode json() throws IOException {
      return Json.MAPPER.readTree(response.body());
    }
  }

  CheckedClient(int port, String... headers) {
    this.port = port;
    this.headers = headers;
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .timeout(Duration.ofMinutes(2));
    return headers.length == 0 ? request : request.headers(headers);
  }

  Reply send(String method, String path, byte[] body) throws Exception {
    HttpResponse<byte[]> response =
        HTTP.send(
            request(path).method(method, HttpRequest.BodyPublishers.ofByteArray(body)).build(),
            HttpResponse.BodyHandlers.ofByteArray());
    ApiDescription.check(response);
    return new Reply(response);
  }

  Reply send(String method, String path) throws Exception {
    return send(method, path, new byte[0]);
  }

  Reply get(String path) throws Exception {
    return send("GET", path);
  }

  Reply post(String path, Object body) throws Exception {
    return send("POST", path, Json.compact(body).getBytes(UTF_8));
  }

  /** Returns the blob's hash. */
  String upload(byte[] content) throws Exception {
    send("PUT", "/v1/blobs/" + Hashes.of(content), content).is(204);
    return Hashes.of(content);
  }

  /** Returns the new run's path. */
  String submit(Object submission) throws Exception {
    ApiDescription.check("Submission", Json.MAPPER.valueToTree(submission));
    Reply reply = post("/v1/runs", submission).is(201);
    return reply.response().headers().firstValue("Location").orElseThrow();
  }

  /** Waits until the run no longer runs, and returns it. */
  JsonNode outcome(String run) throws Exception {
    Await.until(
        "the run is over", () -> !get(run).json().path("status").asText().equals("running"));
    return get(run).is(200).json();
  }

  /** Returns once the response has begun. */
  HttpResponse<Stream<String>> lines(String path) throws Exception {
    return HTTP.send(request(path).build(), HttpResponse.BodyHandlers.ofLines());
  }

  /** Sends a head that Java's client would not, and no body. Returns the open connection. */
  Socket begin(String requestLine, String... more) throws IOException {
    StringBuilder head = new StringBuilder(requestLine + " HTTP/1.1\r\n");
    for (int i = 0; i < headers.length; i += 2) {
      head.append(headers[i]).append(": ").append(headers[i + 1]).append("\r\n");
    }
    if (Stream.of(more).noneMatch(header -> header.startsWith("Host:"))) {
      head.append("Host: 127.0.0.1:").append(port).append("\r\n");
    }
    Stream.of(more).forEach(header -> head.append(header).append("\r\n"));
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(60_000);
    socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
    return socket;
  }

  static int status(Socket socket) throws IOException {
    String line =
        new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    return Integer.parseInt(line.split(" ", -1)[1]);
  }

  int status(String requestLine, String... more) throws IOException {
    try (Socket socket = begin(requestLine, more)) {
      return status(socket);
    }
  }
}
