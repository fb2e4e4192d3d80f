package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a page that has loaded to finish: its short timers, and content that awaits a scroll.
 */
final class Arrival {
  static final Script SCRIPT = Script.of(Arrival.class, "arrival");
  private static final int MAX_ROUNDS = 4;

  private Arrival() {}

  /** Says what never arrived; null if all did. */
  static @Nullable String await(Tab tab) {
    tab.settle();
    hurry(tab);
    return scrollThrough(tab);
  }

  static void hurry(Tab tab) {
    // A timer can start a request, whose answer starts another timer.
    for (int round = 0; round < MAX_ROUNDS && tab.call(SCRIPT, "hurry").asBoolean(); round++) {
      tab.settle();
    }
  }

  private static @Nullable String scrollThrough(Tab tab) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      JsonNode sweep = tab.call(SCRIPT, "sweep");
      if (!sweep.path("swept").asBoolean()) {
        return null;
      }
      tab.settle();
      hurry(tab);
      if (!sweep.path("whole").asBoolean()) {
        return "The page waits for scrolling on more screens than were scrolled through, so what"
            + " it would add there was not inspected.";
      }
      if (tab.camera().page().height() <= sweep.path("height").asDouble()) {
        return null;
      }
    }
    return "The page grows each time it is scrolled to its end, and only its start was inspected.";
  }
}
