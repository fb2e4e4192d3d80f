package org.curbcut.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.TrustedCertificates;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.store.StoreException;
import org.curbcut.server.api.AccessCheck;
import org.curbcut.server.api.HttpResponses;

/**
 * Makes requests to a dispatcher. Each is safe to repeat, and is repeated through a short outage.
 */
final class ApiRequests {
  private static final Duration LONGEST = Duration.ofMinutes(15);
  private static final Set<Integer> PASSING = Set.of(429, 502, 503, 504);
  private static final RetryPolicy<Object> AGAIN =
      RetryPolicy.builder()
          .handle(StoreException.class)
          .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(5))
          .withMaxAttempts(16)
          .build();

  private final String base;
  private final Optional<String> token;
  private final boolean tokenWithheld;
  private final HttpClient http;

  ApiRequests(String url, Settings settings) {
    if (!isPlain(url)) {
      throw new InputException(
          "--server must be an http or https URL with no user, password or query, such as"
              + " http://127.0.0.1:8080. A token goes in "
              + AccessCheck.VARIABLE
              + ".");
    }
    this.base = url.replaceAll("(/v1)?/*$", "");
    Optional<String> known = AccessCheck.token(settings);
    this.token =
        known.filter(
            secret -> settings.get("CURBCUT_SERVER").map(own -> isSame(own, url)).orElse(true));
    this.tokenWithheld = known.isPresent() && token.isEmpty();
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10));
    TrustedCertificates.named(settings, "CURBCUT_SERVER_CA")
        .ifPresent(trust -> builder.sslContext(trust.context()));
    this.http = builder.build();
  }

  private static boolean isPlain(String url) {
    try {
      URI uri = new URI(url);
      return url.matches("https?://[^?#@]+") && uri.getHost() != null && uri.getPort() <= 65_535;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private static boolean isSame(String server, String other) {
    return isPlain(server) && origin(server).equals(origin(other));
  }

  private static String origin(String url) {
    return Addresses.origin(url).replaceFirst("//localhost(?=:|$)", "//127.0.0.1");
  }

  String base() {
    return base;
  }

  /** As {@link #once}, for up to a minute. */
  HttpResponse<byte[]> patiently(String method, String path, byte[] body) {
    return Failsafe.with(AGAIN).get(() -> once(method, path, body));
  }

  /**
   * Returns a success, or a 404.
   *
   * @throws StoreException if the server cannot answer now
   * @throws InputException if it refuses
   */
  HttpResponse<byte[]> once(String method, String path, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    if (body.length > 0) {
      request.header(
          "Content-Type", method.equals("PUT") ? HttpResponses.BYTES : HttpResponses.JSON);
    }
    token.ifPresent(secret -> request.header("Authorization", "Bearer " + secret));
    Future<HttpResponse<byte[]>> exchange =
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    HttpResponse<byte[]> response;
    try {
      response = exchange.get(LONGEST.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      if (e.getCause() instanceof SSLException tls
          && tls.getCause() instanceof CertificateException) {
        throw new InputException(
            "The certificate of %s is not trusted: %s. CURBCUT_SERVER_CA names a PEM file of authorities to trust."
                .formatted(base, Causes.root(e)),
            e);
      }
      throw outage(
          e.getCause() instanceof ConnectException ? "nothing answers there" : Causes.root(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while waiting for the server");
    } finally {
      exchange.cancel(true);
    }
    if (PASSING.contains(response.statusCode())) {
      throw outage(complaint(response));
    }
    if (response.statusCode() == 401 && tokenWithheld) {
      throw new InputException(
          base
              + " needs a token. CURBCUT_TOKEN was not sent, since CURBCUT_SERVER names another"
              + " server. Name this one there, with its own token.");
    }
    if (response.statusCode() / 100 != 2 && response.statusCode() != 404) {
      throw new InputException(complaint(response));
    }
    return response;
  }

  private StoreException outage(String cause) {
    return new StoreException("use", "the API", base + " (--server)", new IOException(cause));
  }

  /** What the server says is wrong. */
  String complaint(HttpResponse<byte[]> response) {
    String usual =
        "%s answered with status %d, and not as a Curbcut dispatcher does."
            .formatted(base, response.statusCode());
    try {
      return Json.MAPPER.readTree(new String(response.body(), UTF_8)).path("error").asText(usual);
    } catch (IOException notOurs) {
      return usual;
    }
  }
}
