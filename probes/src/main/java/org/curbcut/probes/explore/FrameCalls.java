package org.curbcut.probes.explore;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;

/** Calls a function in every frame of a tab, and reads the results. */
public final class FrameCalls {
  private FrameCalls() {}

  /** Whether it gives true in any frame. It is called in all of them. */
  public static boolean anywhere(Tab tab, Script script, String function, Object... arguments) {
    return tab.callEverywhere(script, function, arguments).stream().anyMatch(JsonNode::asBoolean);
  }

  /** What it gives, parents first. Results that are arrays are joined. */
  public static <T> List<T> read(
      Tab tab, Class<T> type, Script script, String function, Object... arguments) {
    return tab.callEverywhere(script, function, arguments).stream()
        .map(json -> Json.MAPPER.convertValue(json, type))
        .toList();
  }
}
