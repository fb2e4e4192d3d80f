package org.curbcut.browser;

import java.util.Map;
import java.util.function.Supplier;

/**
 * A tab's timers, animations and videos. While they are held the page uses no processor, and only
 * the library's {@code clock.js} moves them on.
 */
public final class PageClock {
  /** Script for the page's own world that holds its timers before it has set any. */
  static final String HOLD_AT_START = Script.standalone(PageClock.class, "hold");

  private final Tab tab;
  private boolean held;

  PageClock(Tab tab) {
    this.tab = tab;
  }

  /** Holds every frame that there is now. */
  public void hold() {
    held = true;
    tab.devTools("Animation.setPlaybackRate", Map.of("playbackRate", 0));
    tab.callEverywhere(World.SUPPORT, "holdClock");
  }

  /** Lets the page run in real time, from where it stood. */
  public void release() {
    held = false;
    tab.devTools("Animation.setPlaybackRate", Map.of("playbackRate", 1));
    tab.callEverywhere(World.SUPPORT, "releaseClock");
  }

  /** Does work while the page runs in real time. */
  public <T> T running(Supplier<T> work) {
    release();
    T result;
    try {
      result = work.get();
    } catch (ToolRefusal e) {
      hold();
      throw e;
    }
    hold();
    return result;
  }

  boolean isHeld() {
    return held;
  }
}
