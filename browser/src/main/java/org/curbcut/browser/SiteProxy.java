package org.curbcut.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.Causes;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.row.Failure;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The whole network, as one tab sees it: an HTTP proxy on a loopback port that answers from a
 * {@link StoredSite} and refuses all else. It has no code that opens a connection.
 */
final class SiteProxy implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SiteProxy.class);
  private static final Pattern RANGE = Pattern.compile("(?im)^range: bytes=(\\d{1,9})-(\\d{0,9})");
  private static final int MAX_BODY = 1024 * 1024;

  /** Where guard.js sends a navigation that must begin but never arrive. */
  private static final String NOWHERE = SavedSite.ORIGIN + "/_nowhere";

  private final ServerSocket server;
  private volatile StoredSite site;
  private volatile @Nullable RuntimeException storeFailure;

  SiteProxy(StoredSite site) {
    this.site = site;
    try {
      server = new ServerSocket(0, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    } catch (IOException e) {
      throw new InspectionException(
          Failure.BROWSER, "Cannot open a loopback port: " + Causes.root(e), e);
    }
    Daemons.run(this::accept);
  }

  StoredSite site() {
    return site;
  }

  /** Answers for another page from now on. */
  void serve(StoredSite next) {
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
      converse(socket, "");
    } catch (IOException e) {
      LOG.trace("The browser gave up a request", e);
    } catch (RuntimeException e) {
      storeFailure = e;
    }
  }

  /** {@code origin} is empty outside a tunnel. Hanging up fails a request as if offline. */
  private void converse(Socket socket, String origin) throws IOException {
    InputStream in = new BufferedInputStream(socket.getInputStream());
    OutputStream out = socket.getOutputStream();
    RequestHead head = RequestHead.read(in).orElse(null);
    if (head == null) {
      return;
    }
    if (head.connects()) {
      if (origin.isEmpty() && site instanceof RecordedSite) {
        out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        try (Socket inner = ReplayTls.accept(socket)) {
          converse(inner, Addresses.origin("https://" + head.target()));
        }
      }
    } else if (head.target().equals(NOWHERE)) {
      writeHead(out, 204, Map.of(), 0);
    } else {
      byte[] body = in.readNBytes(Math.min(MAX_BODY, head.bodyLength()));
      Optional<StoredSite.Reply> reply = site.receive(head, origin + head.target(), body);
      if (reply.isPresent()) {
        answer(out, head, reply.get());
      }
    }
  }

  private static void answer(OutputStream out, RequestHead head, StoredSite.Reply reply)
      throws IOException {
    byte[] bytes = reply.bytes;
    int from = 0;
    int to = bytes.length;
    Matcher range = RANGE.matcher(head.text());
    // Media can be sought only on a server that has ranges.
    if (reply.status == 200 && range.find() && Integer.parseInt(range.group(1)) < bytes.length) {
      from = Integer.parseInt(range.group(1));
      if (!range.group(2).isEmpty()) {
        to = Math.min(to, Math.max(from, Integer.parseInt(range.group(2))) + 1);
      }
      Map<String, String> headers = new HashMap<>(reply.headers);
      headers.remove("cache-control");
      headers.put("content-range", "bytes " + from + "-" + (to - 1) + "/" + bytes.length);
      writeHead(out, 206, headers, to - from);
    } else {
      writeHead(out, reply.status, reply.headers, to);
    }
    if (!head.method().equals("HEAD")) {
      out.write(bytes, from, to - from);
    }
  }

  private static void writeHead(
      OutputStream out, int status, Map<String, String> headers, int length) throws IOException {
    StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " \r\n");
    headers.forEach(
        (name, value) ->
            head.append((name + ": " + value).replaceAll("[\r\n]", " ")).append("\r\n"));
    head.append("Content-Length: ").append(length).append("\r\nConnection: close\r\n\r\n");
    out.write(head.toString().getBytes(UTF_8));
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
