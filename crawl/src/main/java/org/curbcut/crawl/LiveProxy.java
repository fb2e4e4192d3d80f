package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.browser.RequestHead;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Threads;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The proxy through which a visiting browser reaches the network. It looks up each host itself, and
 * connects to the very address that it has checked, so neither a redirect nor a changed DNS answer
 * gets past the rules.
 */
final class LiveProxy implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LiveProxy.class);
  private static final int CONNECT_MILLIS = 15_000;
  private static final int IDLE_MILLIS = 300_000;

  private final AddressRules rules;
  private final ServerSocket server;
  private final Map<String, String> troubles = new ConcurrentHashMap<>();
  private final Set<String> refused = ConcurrentHashMap.newKeySet();

  LiveProxy(AddressRules rules) {
    this.rules = rules;
    try {
      server = new ServerSocket(0, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    } catch (IOException e) {
      throw new InputException("Cannot open a loopback port: " + Causes.root(e), e);
    }
    inBackground(
        () -> {
          while (!server.isClosed()) {
            Socket client = server.accept();
            inBackground(() -> relay(client));
          }
        });
  }

  String address() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /** Why the last connection for this address failed. */
  Optional<String> trouble(String url) {
    return Optional.ofNullable(troubles.get(AddressRules.entry(url)));
  }

  /** The hosts that the rules have kept pages from. */
  Set<String> refused() {
    return new TreeSet<>(refused);
  }

  private void relay(Socket client) throws IOException {
    try (client) {
      client.setSoTimeout(IDLE_MILLIS);
      InputStream in = new BufferedInputStream(client.getInputStream());
      RequestHead head = RequestHead.read(in).orElseThrow(() -> new IOException("No request"));
      try (Socket site =
          connect(head.connects() ? head.target() : AddressRules.entry(head.target()))) {
        OutputStream out = site.getOutputStream();
        if (head.connects()) {
          client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
          inBackground(
              () -> {
                try (site) {
                  in.transferTo(out);
                }
              });
        } else {
          // One request only: the browser's next on this connection may be for another host.
          out.write(direct(head).getBytes(ISO_8859_1));
          out.write(in.readNBytes(head.bodyLength()));
        }
        site.getInputStream().transferTo(client.getOutputStream());
      }
    }
  }

  private static String direct(RequestHead head) {
    return head.text()
        .replaceFirst(" http://[^/ ]*", " ")
        .replaceAll("(?im)^(proxy-)?connection:.*\r\n", "")
        .replaceFirst("\r\n", "\r\nConnection: close\r\n");
  }

  private Socket connect(String target) throws IOException {
    Matcher parts = Pattern.compile("(.+):(\\d{1,5})").matcher(target);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw new IOException("No host and port");
    }
    String host = parts.group(1);
    int port = Integer.parseInt(parts.group(2));
    String trouble = null;
    try {
      for (InetAddress address :
          InetAddress.getAllByName(host.endsWith(".localhost") ? "localhost" : host)) {
        if (rules.allow(host, port, address)) {
          Socket socket = new Socket(java.net.Proxy.NO_PROXY);
          try {
            socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
            socket.setSoTimeout(IDLE_MILLIS);
            socket.setTcpNoDelay(true);
            troubles.remove(target);
            return socket;
          } catch (IOException e) {
            socket.close();
            trouble = target + " cannot be reached: " + Causes.root(e) + ".";
          }
        }
      }
    } catch (UnknownHostException e) {
      trouble = "The name " + host + " is not known.";
    }
    if (trouble == null) {
      refused.add(target);
      trouble = target + " is a private address, and is not listed in CURBCUT_PRIVATE_HOSTS.";
    }
    troubles.put(target, trouble);
    throw new IOException(trouble);
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void inBackground(Work work) {
    Threads.daemons("gateway")
        .newThread(
            () -> {
              try {
                work.run();
              } catch (IOException e) {
                LOG.trace("A connection ended", e);
              }
            })
        .start();
  }

  @Override
  public void close() {
    try {
      server.close();
    } catch (IOException e) {
      LOG.debug("Cannot close the gateway", e);
    }
  }
}
