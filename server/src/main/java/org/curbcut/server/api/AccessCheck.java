package org.curbcut.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.RoutingContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.curbcut.core.Hashes;
import org.curbcut.core.InputException;
import org.curbcut.core.LocalPeers;
import org.curbcut.core.Settings;
import org.jspecify.annotations.Nullable;

/** Decides who may use a node's routes. It comes before every one of them. */
public final class AccessCheck implements Handler<RoutingContext> {
  public static final String VARIABLE = "CURBCUT_TOKEN";
  private static final int SHORTEST_TOKEN = 16;
  private static final Pattern HEALTH = Pattern.compile("/q/health(/live|/ready|/started)?");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

  private final @Nullable String tokenHash;
  private final Map<HttpConnection, Future<Boolean>> trusted =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * Reads the token.
   *
   * @throws InputException if it is too short
   */
  public AccessCheck(Settings settings) {
    Optional<String> token = token(settings);
    if (token.filter(given -> given.length() < SHORTEST_TOKEN).isPresent()) {
      throw new InputException(
          VARIABLE
              + " must have "
              + SHORTEST_TOKEN
              + " characters or more. Try: openssl rand -hex 24");
    }
    this.tokenHash = token.map(Hashes::of).orElse(null);
  }

  public static Optional<String> token(Settings settings) {
    Optional<String> token = settings.get(VARIABLE);
    if (token.filter(given -> !given.matches("[\\x21-\\x7E]+")).isPresent()) {
      throw new InputException(VARIABLE + " may hold only visible ASCII characters, and no space.");
    }
    return token;
  }

  /**
   * Checks that the API may listen on an address.
   *
   * @throws InputException if other machines could reach it, and there is no token
   */
  public void checkListening(InetAddress address) {
    if (tokenHash == null && !address.isLoopbackAddress()) {
      throw new InputException(
          "The API listens on %s only with a token. Set %s, or leave out --host."
              .formatted(address.getHostAddress(), VARIABLE));
    }
  }

  @Override
  public void handle(RoutingContext context) {
    HttpServerRequest request = context.request();
    String path = context.normalizedPath();
    if (HEALTH.matcher(path).matches()) {
      context.next();
    } else if (tokenHash != null && !presents(request, tokenHash)) {
      // A browser asks its user for Basic credentials, and the token is the password.
      context
          .response()
          .putHeader(
              "WWW-Authenticate",
              path.matches("/(v1|q)/.*") ? "Bearer" : "Basic realm=\"Curbcut\"");
      HttpResponses.refuse(
          context,
          401,
          "This server needs its token, in " + VARIABLE + " or as Authorization: Bearer.");
    } else if (tokenHash == null && !path.startsWith("/q/") && !isLocal(request)) {
      HttpResponses.refuse(
          context,
          403,
          "With no token, this server answers only programs that call it by a loopback address.");
    } else if (!isBearer(request) && !path.startsWith("/q/") && isDriven(request)) {
      HttpResponses.refuse(
          context, 403, "Another website cannot use this server through your browser.");
    } else if (tokenHash == null && !path.startsWith("/q/")) {
      admitOwner(context);
    } else {
      context.next();
    }
  }

  /** Every user of the machine can reach loopback. The answer holds for the whole connection. */
  private void admitOwner(RoutingContext context) {
    HttpServerRequest request = context.request();
    Future<Boolean> owner =
        trusted.computeIfAbsent(
            request.connection(),
            connection -> {
              InetSocketAddress client = address(connection.remoteAddress());
              InetSocketAddress server = address(connection.localAddress());
              return context
                  .vertx()
                  .executeBlocking(() -> LocalPeers.isTrusted(client, server), false);
            });
    // A body that came meanwhile would be lost.
    boolean held = !owner.isComplete() && !request.isEnded();
    if (held) {
      request.pause();
    }
    var unused =
        owner.onComplete(
            answer -> {
              if (held) {
                request.resume();
              }
              if (answer.succeeded() && answer.result()) {
                context.next();
              } else {
                HttpResponses.refuse(
                    context,
                    403,
                    "With no token, this server answers only the user who started it. To share it,"
                        + " give the server and its users the same "
                        + VARIABLE
                        + ".");
              }
            });
  }

  private static InetSocketAddress address(SocketAddress end) {
    return new InetSocketAddress(end.hostAddress(), end.port());
  }

  private static boolean presents(HttpServerRequest request, String hash) {
    String header = String.valueOf(request.getHeader("Authorization"));
    String given = isBearer(request) ? header.substring(7).strip() : password(header);
    return MessageDigest.isEqual(Hashes.of(given).getBytes(UTF_8), hash.getBytes(UTF_8));
  }

  private static boolean isBearer(HttpServerRequest request) {
    return String.valueOf(request.getHeader("Authorization"))
        .regionMatches(true, 0, "Bearer ", 0, 7);
  }

  /** Empty unless the header has Basic credentials. */
  private static String password(String header) {
    try {
      String pair =
          header.regionMatches(true, 0, "Basic ", 0, 6)
              ? new String(Base64.getDecoder().decode(header.substring(6).strip()), UTF_8)
              : "";
      return pair.contains(":") ? pair.substring(pair.indexOf(':') + 1) : "";
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }

  /** Whether a page of another origin made the request. A link from one may only be followed. */
  private static boolean isDriven(HttpServerRequest request) {
    String site = request.getHeader("Sec-Fetch-Site");
    if (site != null) {
      boolean link =
          request.method().name().equals("GET")
              && "document".equals(request.getHeader("Sec-Fetch-Dest"));
      return !link && !site.matches("same-origin|none");
    }
    // Browsers send that header only to https and loopback addresses.
    String origin = request.getHeader("Origin");
    HostAndPort called = request.authority();
    return origin != null
        && (called == null
            || !origin
                .replaceFirst("^https?://", "")
                .equals(called.host() + (called.port() < 0 ? "" : ":" + called.port())));
  }

  /** A web page in the user's browser reaches loopback too, but under another origin or name. */
  private static boolean isLocal(HttpServerRequest request) {
    HostAndPort called = request.authority();
    String origin = request.getHeader("Origin");
    return called != null
        && LOOPBACK.matcher(called.host()).matches()
        && (origin == null || origin.equals("http://" + called.host() + ":" + called.port()));
  }
}
