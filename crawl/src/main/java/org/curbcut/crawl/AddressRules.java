package org.curbcut.crawl;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.page.Addresses;

/** Which addresses a live page may reach: public ones, and the private ones that are listed. */
public final class AddressRules {
  private static final List<Range> PRIVATE =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "224.0.0.0/3",
              // These carry an IPv4 address, which a gateway may unpack.
              "2001::/32",
              "2002::/16")
          .map(Range::parse)
          .toList();
  private static final Range GLOBAL_V6 = Range.parse("2000::/3");
  private static final Range NAT64 = Range.parse("64:ff9b::/96");
  private static final Pattern HOST =
      Pattern.compile("([\\p{L}\\p{N}_.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?");

  private final Set<String> hosts = new HashSet<>();
  private final List<Range> ranges = new ArrayList<>();

  private record Range(int length, BigInteger prefix, int bits) {
    static Range parse(String written) {
      Matcher parts =
          Pattern.compile("(\\d{1,3}(?:\\.\\d{1,3}){3}|[0-9a-f]*:[0-9a-f:]*)/(\\d{1,3})")
              .matcher(written);
      try {
        // Only a literal is passed on, so no name is looked up.
        if (parts.matches() && !written.matches(".*(2[6-9]\\d|25[6-9]|[3-9]\\d\\d)[./].*")) {
          byte[] bytes = InetAddress.getByName(parts.group(1)).getAddress();
          int bits = Integer.parseInt(parts.group(2));
          if (bits <= 8 * bytes.length) {
            return new Range(bytes.length, head(bytes, bits), bits);
          }
        }
      } catch (UnknownHostException e) {
        throw new InputException("'" + written + "' is no range of addresses.", e);
      }
      throw new InputException("'" + written + "' is no range of addresses, such as 10.1.0.0/16.");
    }

    private static BigInteger head(byte[] address, int bits) {
      return new BigInteger(1, address).shiftRight(8 * address.length - bits);
    }

    boolean holds(byte[] address) {
      return address.length == length && head(address, bits).equals(prefix);
    }
  }

  /**
   * Rules that admit these besides public addresses.
   *
   * @param listed each a host, a host and port, or a range such as {@code 10.1.0.0/16}
   */
  public AddressRules(Collection<String> listed) {
    for (String entry : listed) {
      String written = entry.strip().toLowerCase(Locale.ROOT);
      if (HOST.matcher(written).matches()) {
        hosts.add(written);
      } else if (written.matches("[^/]+/\\d+")) {
        ranges.add(Range.parse(written));
      } else {
        throw new InputException(
            "'" + entry + "' is no host, host:port or range such as 10.1.0.0/16.");
      }
    }
  }

  /** The host and port of a web address, as an entry of the list. */
  public static String entry(String url) {
    String origin = Addresses.origin(url);
    String host = origin.replaceFirst("^https?://", "");
    return host.matches(".*:\\d+") ? host : host + (origin.startsWith("https") ? ":443" : ":80");
  }

  /** Whether a connection may go to this address, which the host's name gave. */
  public boolean allow(String host, int port, InetAddress address) {
    String name = host.toLowerCase(Locale.ROOT);
    byte[] bytes = address.getAddress();
    return isPublic(bytes)
        || hosts.contains(name)
        || hosts.contains(name + ":" + port)
        || ranges.stream().anyMatch(range -> range.holds(bytes));
  }

  private static boolean isPublic(byte[] address) {
    if (NAT64.holds(address)) {
      return isPublic(Arrays.copyOfRange(address, 12, 16));
    }
    return (address.length == 4 || GLOBAL_V6.holds(address))
        && PRIVATE.stream().noneMatch(range -> range.holds(address));
  }
}
