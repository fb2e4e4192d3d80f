package org.curbcut.probes.explore;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;

/** Runs a function that works in slices, to its end. See {@code explore/slices.js}. */
public final class Slices {
  private static final Script SCRIPT = Script.of(Slices.class, "explore/slices");

  private Slices() {}

  /**
   * @param first what the call that started the work returned
   */
  public static JsonNode finish(Tab tab, Frame frame, JsonNode first) {
    JsonNode slice = first;
    while (!slice.has("result")) {
      boolean shot = slice.path("request").asText().equals("screenshot");
      slice =
          frame.call(
              SCRIPT,
              "nextSlice",
              shot ? Base64.getEncoder().encodeToString(tab.camera().png()) : "");
    }
    return slice.path("result");
  }

  /** The frames, inner ones first, since using a page can remove its frames. */
  public static List<Frame> innerFirst(Tab tab) {
    List<Frame> frames = new ArrayList<>(tab.frames());
    Collections.reverse(frames);
    return frames;
  }
}
