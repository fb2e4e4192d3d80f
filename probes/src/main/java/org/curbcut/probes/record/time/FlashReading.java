package org.curbcut.probes.record.time;

import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * The changes in brightness of one element.
 *
 * @param excess null if what was read stayed below the flash thresholds
 * @param seconds how much of a video was read, if its end was left
 */
public record FlashReading(
    Element element, @Nullable Excess excess, @Nullable Unread unread, int seconds) {

  /** Flashes in a second, and the square pixels of one visual field that they cover. */
  public record Excess(double flashes, int area, boolean red) {}

  /** What was left out. */
  public enum Unread {
    NOT_FILMED,
    BEGUN_EARLIER,
    FRAMES_LEFT,
    UNREADABLE,
    SAMPLED,
    END_LEFT
  }
}
