package org.curbcut.probes.explore;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;

/** Calls functions that work in slices, by {@code inSlices} of slices.js, and give an array. */
public final class SlicedCalls {
  private static final Script SCRIPT = Script.of(SlicedCalls.class, "explore/slices");

  private SlicedCalls() {}

  /** In one frame after another. A frame that goes away meanwhile gives no result. */
  public static <T> List<T> everywhere(
      Tab tab, Class<T> type, Script script, String function, Object... arguments) {
    List<T> results = new ArrayList<>();
    for (Frame frame : tab.frames()) {
      try {
        JsonNode first = frame.call(script, function, arguments);
        results.addAll(finish(first, () -> frame.call(SCRIPT, "nextSlice", ""), type));
      } catch (ScriptException e) {
        if (!frame.isGone()) {
          throw e;
        }
      }
    }
    return results;
  }

  /** In the frame of an element, whose name becomes the first argument. */
  public static <T> List<T> at(
      Tab tab, String name, Class<T> type, Script script, String function, Object... arguments) {
    JsonNode first = tab.callAt(name, script, function, arguments);
    return finish(first, () -> tab.callAt(name, SCRIPT, "nextSlice"), type);
  }

  private static <T> List<T> finish(JsonNode first, Supplier<JsonNode> next, Class<T> type) {
    JsonNode reply = first;
    while (!reply.has("result")) {
      reply = next.get();
    }
    return reply
        .path("result")
        .valueStream()
        .map(one -> Json.MAPPER.convertValue(one, type))
        .toList();
  }
}
