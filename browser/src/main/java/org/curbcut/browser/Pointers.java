package org.curbcut.browser;

import com.microsoft.playwright.Mouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A window's mouse button and fingers, which outlast a load. For the browser's thread only. */
final class Pointers {
  /** Fingers that have rested this long before they lift leave nothing scrolling on. */
  private static final double REST_SECONDS = 0.2;

  private final Mouse mouse;
  private boolean pressed;
  private int fingersDown;

  Pointers(Mouse mouse) {
    this.mouse = mouse;
  }

  /** Whether a press or a touch was begun and not ended. */
  boolean areDown() {
    return pressed || fingersDown > 0;
  }

  Pointers press() {
    pressed = true;
    mouse.down();
    return this;
  }

  Pointers release() {
    mouse.up();
    pressed = false;
    return this;
  }

  Pointers touch(DevTools session, List<Point> fingers) {
    int before = fingersDown;
    fingersDown = Math.max(before, fingers.size());
    List<Map<String, ?>> points = new ArrayList<>();
    fingers.forEach(at -> points.add(Map.of("x", at.x(), "y", at.y(), "id", points.size())));
    String type = fingers.isEmpty() ? "touchEnd" : before == 0 ? "touchStart" : "touchMove";
    double time = System.currentTimeMillis() / 1000.0 - (fingers.isEmpty() ? 0 : REST_SECONDS);
    session.send(
        "Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points, "timestamp", time));
    if (fingers.isEmpty() && before > 1) {
      // Two fingers may have zoomed the browser's own view.
      session.send("Emulation.setPageScaleFactor", Map.of("pageScaleFactor", 1));
    }
    fingersDown = fingers.size();
    return this;
  }
}
