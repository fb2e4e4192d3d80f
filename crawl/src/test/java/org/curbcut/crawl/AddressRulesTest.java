package org.curbcut.crawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.curbcut.core.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRulesTest {
  private static boolean allows(AddressRules rules, String host, int port, String literal)
      throws UnknownHostException {
    return rules.allow(host, port, InetAddress.getByName(literal));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "0.0.0.0",
        "10.9.8.7",
        "172.31.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::1",
        "::",
        "fe80::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::"
      })
  void aPrivateAddressIsRefusedUnderAnyName(String address) throws UnknownHostException {
    assertThat(allows(new AddressRules(List.of()), "shop.test", 443, address)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"203.0.113.9", "172.32.0.1", "2001:db8::1", "64:ff9b::cb00:7109"})
  void aPublicAddressIsAllowed(String address) throws UnknownHostException {
    assertThat(allows(new AddressRules(List.of()), "shop.test", 443, address)).isTrue();
  }

  @Test
  void aRangeAdmitsItsWholeBlockInItsOwnVersionAlone() throws UnknownHostException {
    AddressRules rules = new AddressRules(List.of("10.1.2.3/16", "fd00:1::/32", "[::1]:3000"));
    assertThat(allows(rules, "any.test", 80, "10.1.9.9")).isTrue();
    assertThat(allows(rules, "any.test", 80, "fd00:1::7")).isTrue();
    assertThat(allows(rules, "any.test", 80, "fd00:2::7")).isFalse();
    assertThat(allows(rules, "[::1]", 3000, "::1")).isTrue();
    assertThat(allows(new AddressRules(List.of("::/0")), "any.test", 80, "10.1.9.9")).isFalse();
    assertThat(allows(new AddressRules(List.of("0.0.0.0/0")), "any.test", 80, "::1")).isFalse();
  }

  @Test
  void aListAdmitsOnlyItsHostsPortsAndRanges() throws UnknownHostException {
    AddressRules rules = new AddressRules(List.of("Wiki.test", "app.test:8080", "10.1.0.0/16"));
    assertThat(allows(rules, "wiki.test", 1, "192.168.0.1")).isTrue();
    assertThat(allows(rules, "app.test", 8080, "127.0.0.1")).isTrue();
    assertThat(allows(rules, "app.test", 8081, "127.0.0.1")).isFalse();
    assertThat(allows(rules, "any.test", 80, "10.1.255.3")).isTrue();
    assertThat(allows(rules, "any.test", 80, "10.2.0.3")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://a.test",
        "10.0.0.0/33",
        "300.0.0.0/8",
        "a.test/8",
        "a b",
        "10/8",
        "10.1/16",
        "10.*.0.0/16",
        "10.1-9.0.0/16",
        "0xa.0.0.0/8",
        "::ffff:a00:0/8",
        "10.0.0.0/255.0.0.0",
        "*",
        "a.test:",
        "me@a.test"
      })
  void aWrongEntryIsNamed(String entry) {
    assertThatThrownBy(() -> new AddressRules(List.of(entry)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(entry);
  }
}
