package org.curbcut.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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

  private static final List<Table> TABLES = List.of(new Table("tcp"), new Table("tcp6"));

  /** The kernel gives a table in pieces, and can skip a row when others go meanwhile. */
  private static final int TRIES = 3;

  private LocalPeers() {}

  /** A socket, by its own end and the end that it is connected to. */
  record Ends(InetSocketAddress own, InetSocketAddress other) {}

  /**
   * Whether the client of an accepted connection is a process of this user or of root. It is also
   * true on a system that does not say. This blocks for some milliseconds.
   */
  public static boolean isTrusted(InetSocketAddress client, InetSocketAddress server) {
    Ends socket = new Ends(client, server);
    try {
      for (int i = 0; i < TRIES; i++) {
        long asked = System.nanoTime();
        boolean anySocket = false;
        for (Table table : TABLES) {
          Map<Ends, Long> owners = table.readAfter(asked);
          Long owner = owners.get(socket);
          if (owner != null) {
            return owner == 0 || owner == ownUser();
          }
          anySocket |= !owners.isEmpty();
        }
        // A system that keeps these tables would at least list the server's socket.
        if (!anySocket) {
          return true;
        }
      }
    } catch (IOException e) {
      LOG.warn("Refusing a connection, since its owner cannot be read: {}", Causes.root(e));
    }
    return false;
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

    Table(String name) {
      this.file = Path.of("/proc/self/net", name);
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
