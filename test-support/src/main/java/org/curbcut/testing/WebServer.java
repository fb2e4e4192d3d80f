package org.curbcut.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A web server on loopback that notes every request. */
public final class WebServer implements AutoCloseable {
  /** A request. The names of its headers are in lower case. */
  public record Request(String method, String path, Map<String, String> headers, String body) {
    public String header(String name) {
      return headers.getOrDefault(name, "");
    }
  }

  /** A response. */
  public record Response(int status, Map<String, String> headers, String body) {
    public static Response of(String type, String body) {
      return new Response(200, Map.of("Content-Type", type + "; charset=utf-8"), body);
    }

    public static Response html(String body) {
      return of("text/html", body);
    }

    public static Response redirect(String to) {
      return new Response(303, Map.of("Location", to), "");
    }

    public static Response status(int status) {
      return new Response(status, Map.of("Content-Type", "text/html"), "<h1>" + status + "</h1>");
    }

    public Response with(String header, String value) {
      Map<String, String> more = new HashMap<>(headers);
      more.put(header, value);
      return new Response(status, more, body);
    }
  }

  private final HttpServer server;
  private final List<Request> requests = new CopyOnWriteArrayList<>();

  public WebServer(Function<Request, Response> site) throws IOException {
    this(HttpServer.create(), site);
  }

  /** With a server that is not yet bound, such as one for https. */
  public WebServer(HttpServer unbound, Function<Request, Response> site) throws IOException {
    server = unbound;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Map<String, String> headers = new HashMap<>();
            exchange
                .getRequestHeaders()
                .forEach(
                    (name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
            Request request =
                new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    headers,
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Response response = site.apply(request);
            byte[] body = response.body().getBytes(UTF_8);
            response.headers().forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  public String host() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  public String url(String path) {
    return (server instanceof HttpsServer ? "https://" : "http://") + host() + path;
  }

  public List<Request> requests() {
    return List.copyOf(requests);
  }

  /** Each request as its method and path. */
  public List<String> log() {
    return requests.stream().map(request -> request.method() + " " + request.path()).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
