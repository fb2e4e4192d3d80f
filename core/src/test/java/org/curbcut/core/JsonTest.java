package org.curbcut.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Task;
import org.curbcut.core.row.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @Test
  void aMessageComesBackAsItWent() {
    Event event =
        new Event.Answered(
            "r",
            2,
            "p1",
            "1.1.1",
            "axe",
            Result.UNDETERMINED,
            new Spend(1, new Usage(1, 2, 3, 4, 5), new BigDecimal("0.00000012")));
    assertThat(Json.decode(Json.encode(event), Event.class, "It")).isEqualTo(event);
  }

  @Test
  void aNewerFormatIsRefusedByName() {
    assertThatThrownBy(
            () -> Json.decode("{\"format\":99}".getBytes(UTF_8), Usage.class, "runs/x.json"))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("runs/x.json", "99", "Upgrade");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{\"run\":\"r\"}", "{\"format\":1}"})
  void damageIsNamed(String stored) {
    assertThatThrownBy(() -> Json.decode(stored.getBytes(UTF_8), Task.class, "The message"))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("The message");
  }
}
