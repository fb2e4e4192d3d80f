package org.curbcut.worker.model;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import javax.net.ssl.SSLException;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.run.ModelSpec;
import org.jspecify.annotations.Nullable;

/** A Chat Completions server and the key for it. Local servers often need none. */
final class Endpoint {
  private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(10);

  /** Shorter keys are placeholders such as "none", and hiding them would garble replies. */
  private static final int SHORTEST_SECRET = 8;

  private final String url;
  private final @Nullable String key;

  private Endpoint(String url, @Nullable String key) {
    this.url = url;
    this.key = key;
  }

  static Endpoint of(ModelSpec model, Settings settings) {
    String url = model.baseUrl();
    if (url == null) {
      throw new InputException(
          "--model " + model.id() + " needs --base-url, such as http://localhost:8080/v1.");
    }
    // The URL is stored in the manifest, so it must have no room for a secret.
    if (!isPlainHttp(url)) {
      throw new InputException(
          "--base-url must be an http or https URL with no user, password or query. A key goes in"
              + " CURBCUT_API_KEY.");
    }
    String key = settings.get("CURBCUT_API_KEY").orElse(null);
    if (key != null && !key.matches("[\\x21-\\x7E]+")) {
      throw new InputException("CURBCUT_API_KEY holds a space or a character that no key has.");
    }
    return new Endpoint(url.replaceAll("(/chat/completions)?/*$", ""), key);
  }

  private static boolean isPlainHttp(String url) {
    try {
      URI uri = new URI(url);
      return url.matches("https?://[^?#]+") && uri.getHost() != null && uri.getUserInfo() == null;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  /** Several open servers drop the body of a request that offers an upgrade to HTTP/2. */
  static HttpClient.Builder http() {
    return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
  }

  String url() {
    return url;
  }

  @Nullable String key() {
    return key;
  }

  /** Text from the server, which may quote the key back. */
  String withoutKey(String text) {
    return key == null || key.length() < SHORTEST_SECRET ? text : text.replace(key, "[key]");
  }

  /** Asks for the list of models. Not every server has one, so only a refusal counts against it. */
  void checkReachable() {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + "/models")).timeout(CHECK_TIMEOUT);
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    int status;
    try {
      status =
          http()
              .connectTimeout(CHECK_TIMEOUT)
              .build()
              .send(request.build(), HttpResponse.BodyHandlers.discarding())
              .statusCode();
    } catch (ConnectException | HttpConnectTimeoutException | SSLException e) {
      throw new InputException(
          "Cannot connect to the model server at " + url + " (--base-url). Is it running?", e);
    } catch (IOException connectedButUnanswered) {
      return;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    // A key that may chat but not list models gets 403, so that status convicts only a missing key.
    if (status == 401 || (status == 403 && key == null)) {
      throw new InputException(
          key == null
              ? "The model server at " + url + " needs a key, and CURBCUT_API_KEY is not set."
              : "The model server at " + url + " refused the key in CURBCUT_API_KEY.");
    }
  }
}
