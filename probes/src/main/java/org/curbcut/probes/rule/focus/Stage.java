package org.curbcut.probes.rule.focus;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;

/** What this package's probes share. */
final class Stage {

  private Stage() {}

  /**
   * Stops animations, which {@code stage.skip} then moves on. What a probe sees thus depends on no
   * machine's speed, and two photographs differ only by what was done between them.
   */
  static void freeze(Tab tab) {
    tab.devTools("Animation.setPlaybackRate", Map.of("playbackRate", 0));
  }

  static <T> T read(JsonNode reply, Class<T> type) {
    return Json.MAPPER.convertValue(reply, type);
  }

  static Item item(
      Item.Kind kind,
      Element element,
      String criterion,
      String check,
      String message,
      Map<String, Object> facts) {
    Impact impact = kind == Item.Kind.VIOLATION ? Impact.SERIOUS : null;
    return new Item(kind, element, List.of(criterion), check, message, impact, facts, null);
  }
}
