package org.curbcut.worker.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.Causes;
import org.curbcut.core.row.Failure;
import org.curbcut.worker.inspect.InspectionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The whole network, as one tab sees it: an HTTP proxy on a loopback port that answers from a saved
 * site and refuses all else. It has no code that opens a connection.
 */
final class SiteProxy implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SiteProxy.class);
  private static final Pattern REQUEST = Pattern.compile("(\\w+) (\\S+) HTTP/");
  private static final Pattern RANGE = Pattern.compile("(?im)^range: bytes=(\\d{1,9})-(\\d{0,9})");
  private static final int MAX_HEAD = 256 * 1024;

  /** Where guard.js sends a navigation that must begin but never arrive. */
  private static final String NOWHERE = "/_nowhere";

  private final ServerSocket server;
  private volatile SavedSite site;
  private volatile @Nullable RuntimeException storeFailure;

  SiteProxy(SavedSite site) {
    this.site = site;
    try {
      server = new ServerSocket(0, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    } catch (IOException e) {
      throw new InspectionException(
          Failure.BROWSER, "Cannot open a loopback port: " + Causes.root(e), e);
    }
    Daemons.run(this::accept);
  }

  SavedSite site() {
    return site;
  }

  /** Answers for another page from now on. */
  void serve(SavedSite next) {
    site = next;
    storeFailure = null;
  }

  String address() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /** A page that lacks a file because the store failed must not be audited as if it had none. */
  void rethrowStoreFailure() {
    RuntimeException failure = storeFailure;
    if (failure != null) {
      throw failure;
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = server.accept();
        Daemons.run(() -> converse(socket));
      }
    } catch (IOException closed) {
      LOG.trace("The proxy stopped", closed);
    }
  }

  private void converse(Socket socket) {
    try (socket) {
      socket.setSoTimeout(60_000);
      socket.setTcpNoDelay(true);
      String head = readHead(new BufferedInputStream(socket.getInputStream()));
      Matcher request = REQUEST.matcher(head);
      // Hanging up makes an outside request fail as it would offline.
      if (request.lookingAt() && request.group(2).startsWith(SavedSite.ORIGIN + "/")) {
        String path = request.group(2).substring(SavedSite.ORIGIN.length()).split("\\?", 2)[0];
        answer(socket.getOutputStream(), request.group(1), path, head);
      }
    } catch (IOException e) {
      LOG.trace("The browser gave up a request", e);
    } catch (RuntimeException e) {
      storeFailure = e;
    }
  }

  private void answer(OutputStream out, String method, String path, String head)
      throws IOException {
    if (path.equals(NOWHERE)) {
      writeHead(out, "204 No Content", "text/plain", 0, "");
      return;
    }
    Optional<SavedSite.Content> found =
        method.equals("GET") || method.equals("HEAD") ? site.find(path) : Optional.empty();
    if (found.isEmpty()) {
      writeHead(out, "404 Not Found", "text/plain", 0, "");
      return;
    }
    byte[] bytes = found.get().bytes;
    // A window only ever serves pages that have the same files.
    String caching = site.isPage(path) ? "" : "Cache-Control: max-age=86400\r\n";
    int from = 0;
    int to = bytes.length;
    Matcher range = RANGE.matcher(head);
    // Media can be sought only on a server that has ranges.
    if (range.find() && Integer.parseInt(range.group(1)) < bytes.length) {
      from = Integer.parseInt(range.group(1));
      if (!range.group(2).isEmpty()) {
        to = Math.min(to, Math.max(from, Integer.parseInt(range.group(2))) + 1);
      }
      String header = "Content-Range: bytes " + from + "-" + (to - 1) + "/" + bytes.length + "\r\n";
      writeHead(out, "206 Partial Content", found.get().type, to - from, header);
    } else {
      writeHead(out, "200 OK", found.get().type, to, caching);
    }
    if (method.equals("GET")) {
      out.write(bytes, from, to - from);
    }
  }

  private static void writeHead(
      OutputStream out, String status, String type, int length, String more) throws IOException {
    String head =
        String.join(
            "\r\n",
            "HTTP/1.1 " + status,
            "Content-Type: " + type,
            "Content-Length: " + length,
            "Connection: close",
            more,
            "");
    out.write(head.getBytes(UTF_8));
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.length() < MAX_HEAD && head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        break;
      }
      head.append((char) next);
    }
    return head.toString();
  }

  @Override
  public void close() {
    try {
      server.close();
    } catch (IOException e) {
      LOG.debug("Cannot close the proxy", e);
    }
  }
}
