package org.curbcut.server.api;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.util.Map;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessCheckTest {
  private static AccessCheck guard(String token) {
    return new AccessCheck(new Settings(Map.of("CURBCUT_TOKEN", token)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "127.0.0.2", "::1"})
  void loopbackNeedsNoToken(String literal) throws Exception {
    guard("").checkListening(InetAddress.getByName(literal));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.1", "2001:db8::1"})
  void anyOtherAddressNeedsOne(String literal) throws Exception {
    InetAddress address = InetAddress.getByName(literal);

    guard("sixteen-letters!").checkListening(address);
    assertThatThrownBy(() -> guard("").checkListening(address))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("CURBCUT_TOKEN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fifteen-letters", "long but with spaces", "long-but-accented-é"})
  void aPoorTokenIsRefusedAndNotShown(String token) {
    assertThatThrownBy(() -> guard(token))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("CURBCUT_TOKEN")
        .hasMessageNotContaining(token);
  }
}
