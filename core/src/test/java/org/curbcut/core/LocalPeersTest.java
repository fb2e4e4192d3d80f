package org.curbcut.core;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.curbcut.core.LocalPeers.Ends;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalPeersTest {
  private static final String TABLE =
      """
        sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
         1: 0100007F:8998 0100007F:1F90 01 00000000:00000000 02:00000EE0 00000000  1000        0 1202476 2 000000007171072f 20 4 0 13 -1
         2: 0100007F:899E 0100007F:1F90 05 00000000:00000000 03:000014D2 00000000     0        0 0 3 000000004a31fcd7
         3: 0000000000000000FFFF00000100007F:1F90 0000000000000000FFFF00000100007F:8998 01 00000000:00000000 00:00000000 00000000    33        0 77 1 00000000bcce48c3
      """;

  @Test
  void eachEndHasItsOwnUserAndAClosedSocketIsNotTakenForRoots() throws IOException {
    InetSocketAddress client = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0x8998);
    InetSocketAddress server = new InetSocketAddress(InetAddress.getLoopbackAddress(), 8080);

    assertThat(LocalPeers.owners(TABLE, LITTLE_ENDIAN))
        .isEqualTo(Map.of(new Ends(client, server), 1000L, new Ends(server, client), 33L));
  }

  @Property(seed = "16", tries = 200)
  void anyRowReadsBack(
      @ForAll @Size(16) byte[] address,
      @ForAll @IntRange(max = 65_535) int port,
      @ForAll @LongRange(max = 0xFFFF_FFFFL) long user)
      throws IOException {
    String row =
        String.format(
            Locale.ROOT,
            "12345: %s:%04X 7F000001:0050 01 0:0 0:0 0 %5d        0 9 1",
            HexFormat.of().withUpperCase().formatHex(address),
            port,
            user);
    Ends ends =
        new Ends(
            new InetSocketAddress(InetAddress.getByAddress(address), port),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 80));

    assertThat(LocalPeers.owners(row, BIG_ENDIAN)).isEqualTo(Map.of(ends, user));
  }

  @Property(seed = "16", tries = 200)
  void aDamagedTableNamesNoNewUser(@ForAll @IntRange(max = 450) int cut, @ForAll String rest)
      throws IOException {
    assertThat(LocalPeers.owners(TABLE.substring(0, cut) + "\n" + rest, LITTLE_ENDIAN).values())
        .isSubsetOf(1000L, 33L);
  }

  @Test
  void aSystemThatDoesNotListOurSocketsLocksNobodyOut(@TempDir Path folder) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Ends unlisted =
        new Ends(new InetSocketAddress(loopback, 50_000), new InetSocketAddress(loopback, 8080));
    assertThat(new LocalPeers(folder).trusts(unlisted)).isTrue();

    Files.writeString(folder.resolve("tcp"), TABLE);
    assertThat(new LocalPeers(folder).trusts(unlisted)).isTrue();
  }

  @Test
  void ourOwnConnectionIsTrustedOnlyWhileItIsOpen() throws IOException {
    Assumptions.assumeTrue(Files.exists(Path.of("/proc/self/net/tcp")), "Only Linux tells");
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      InetSocketAddress server = (InetSocketAddress) listener.getLocalSocketAddress();
      InetSocketAddress client;
      try (Socket socket = new Socket(server.getAddress(), server.getPort())) {
        client = (InetSocketAddress) socket.getLocalSocketAddress();
        assertThat(LocalPeers.isTrusted(client, server)).isTrue();
      }
      assertThat(LocalPeers.isTrusted(client, server)).isFalse();
    }
  }
}
