package org.curbcut.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells this user's connections to a loopback port from those of the machine's other users, by
 * Linux's tables of sockets. Thread-safe.
 */
public final class LocalPeers {
  private static final Logger LOG = LoggerFactory.getLogger(LocalPeers.class);
  private static final String END = "(\\p{XDigit}{8}|\\p{XDigit}{32}):(\\p{XDigit}{4}) ";

  /** Number, both ends, state, queues, timer, retransmissions, user, timeout and inode. */
  private static final Pattern ROW =
      Pattern.compile(" *\\d+: " + END + END + "(?:\\S+ +){4}(\\d{1,10}) +\\S+ +(\\d+)(?: .*)?");

  /** The kernel gives a table in pieces, and can skip a row when others go meanwhile. */
  private static final int TRIES = 3;

  private static final int CONNECT_MILLIS = 5_000;
  private static final LocalPeers SYSTEM = new LocalPeers(Path.of("/proc/self/net"));

  private final List<Table> tables;
  private @Nullable Boolean listsOurSockets;

  LocalPeers(Path folder) {
    this.tables = List.of(new Table(folder.resolve("tcp")), new Table(folder.resolve("tcp6")));
  }

  /** A socket, by its own end and the end that it is connected to. */
  record Ends(InetSocketAddress own, InetSocketAddress other) {}

  /**
   * Whether the client of an accepted connection is a process of this user or of root. It is also
   * true on a system that does not say. This blocks for some milliseconds.
   */
  public static boolean isTrusted(InetSocketAddress client, InetSocketAddress server) {
    return SYSTEM.trusts(new Ends(client, server));
  }

  boolean trusts(Ends socket) {
    try {
      Long owner = ownerOf(socket);
      return owner == null ? !listsOurSockets() : (owner == 0 || owner == ownUser());
    } catch (IOException e) {
      LOG.warn("Refusing a connection, since its owner cannot be read: {}", Causes.root(e));
      return false;
    }
  }

  private @Nullable Long ownerOf(Ends socket) throws IOException {
    for (int i = 0; i < TRIES; i++) {
      long asked = System.nanoTime();
      for (Table table : tables) {
        Long owner = table.readAfter(asked).get(socket);
        if (owner != null) {
          return owner;
        }
      }
    }
    return null;
  }

  /**
   * Whether a socket that is not listed must have been closed. Systems that imitate Linux may list
   * none, or only some, and would lock their own user out. A connection of our own tells.
   */
  private synchronized boolean listsOurSockets() throws IOException {
    if (listsOurSockets == null) {
      try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
          Socket socket = new Socket(Proxy.NO_PROXY)) {
        InetSocketAddress server = (InetSocketAddress) listener.getLocalSocketAddress();
        socket.connect(server, CONNECT_MILLIS);
        InetSocketAddress client = (InetSocketAddress) socket.getLocalSocketAddress();
        listsOurSockets = ownerOf(new Ends(client, server)) != null;
      }
    }
    return listsOurSockets;
  }

  /**
   * The user of each open socket in a table. A closed socket has no inode, and is left out: it may
   * be listed as root's, whoever sent its last request.
   */
  static Map<Ends, Long> owners(String table, ByteOrder order) throws UnknownHostException {
    Map<Ends, Long> owners = new HashMap<>();
    for (String line : table.lines().toList()) {
      Matcher row = ROW.matcher(line);
      if (row.matches() && !row.group(6).equals("0")) {
        owners.put(
            new Ends(
                end(row.group(1), row.group(2), order), end(row.group(3), row.group(4), order)),
            Long.valueOf(row.group(5)));
      }
    }
    return owners;
  }

  /** An address is printed as 32-bit numbers, in the processor's byte order. */
  private static InetSocketAddress end(String address, String port, ByteOrder order)
      throws UnknownHostException {
    ByteBuffer bytes = ByteBuffer.allocate(address.length() / 2).order(order);
    for (int i = 0; i < address.length(); i += 8) {
      bytes.putInt(HexFormat.fromHexDigits(address, i, i + 8));
    }
    return new InetSocketAddress(
        InetAddress.getByAddress(bytes.array()), HexFormat.fromHexDigits(port));
  }

  /** Java 17's UnixSystem gives 0 for a user who has no name, as in many containers. */
  private static long ownUser() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"), ISO_8859_1);
    return Long.parseLong(status.replaceFirst("(?s).*\nUid:\\s+\\d+\\s+(\\d+).*", "$1"));
  }

  /** A browser opens many connections at once, and they share one reading. */
  private static final class Table {
    private final Path file;
    private long readAt = System.nanoTime();
    private Map<Ends, Long> owners = Map.of();

    Table(Path file) {
      this.file = file;
    }

    synchronized Map<Ends, Long> readAfter(long nanoTime) throws IOException {
      if (readAt - nanoTime <= 0 && Files.isReadable(file)) {
        long start = System.nanoTime();
        owners = owners(Files.readString(file, ISO_8859_1), ByteOrder.nativeOrder());
        readAt = start;
      }
      return owners;
    }
  }
}
