package org.curbcut.probes.record.time;

import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Sound that started by itself.
 *
 * @param source the name of its file; null if it was synthesized
 * @param seconds null if it has no end, or was not loaded
 * @param untried why no control was tried on it
 * @param likelyControl whether any control is named for sound
 * @param controlsLeft whether there were more controls than could be tried
 */
public record Sound(
    Element element,
    @Nullable String source,
    boolean loaded,
    @Nullable Double seconds,
    boolean loopingAudio,
    @Nullable Untried untried,
    boolean likelyControl,
    boolean controlsLeft,
    @Nullable Silencer silencer) {

  /** Why no control was tried. */
  public enum Untried {
    /** It was silent, or over within three seconds. */
    BRIEF,
    /** It shows the browser's own. */
    OWN_CONTROLS,
    NOT_PLAYING
  }

  /**
   * The control after which it fell silent.
   *
   * @param concealed whether it is hidden from assistive technology
   * @param reachable whether it is visible and in the Tab order
   */
  public record Silencer(String name, boolean concealed, boolean reachable) {}
}
