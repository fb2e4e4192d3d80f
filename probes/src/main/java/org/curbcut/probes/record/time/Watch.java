package org.curbcut.probes.record.time;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a document did in its first half minute, and when its controls were tried.
 *
 * @param text what the page said, if anything sounded or moved
 * @param motion null if nothing moved
 * @param unpressed how many kinds of button were left out, or started a timer that was not waited
 *     for
 * @param overwhelmed whether timers changed more kinds of thing than were looked at
 * @param sensed whether a script ever asked for the motion sensors or the camera
 */
public record Watch(
    boolean framed,
    String text,
    List<Sound> sounds,
    @Nullable Motion motion,
    List<FlashReading> flashes,
    int unpressed,
    boolean overwhelmed,
    boolean sensed) {}
