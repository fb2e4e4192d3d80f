package org.curbcut.probes.rule.pointer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.Box;
import org.curbcut.browser.Tab;

/**
 * One movement of the mouse, of a finger, or of two fingers apart.
 *
 * @param way where it goes, in words
 * @param from in the viewport of the element's frame, as is {@code to}
 * @param origin the corner of that viewport in the page
 */
record Stroke(String way, Input input, Point from, Point to, Point origin) {
  /** The first step is short, to get past the distance at which a drag begins. */
  private static final double[] STEPS = {0.1, 0.4, 0.7, 0.97, 1};

  enum Input {
    MOUSE,
    TOUCH,
    PINCH
  }

  record Point(double x, double y) {}

  /** Makes the movement with the browser's real input, and calls back three times on the way. */
  void perform(Tab tab, Runnable sample) {
    Box screen = tab.camera().viewport();
    Point start = new Point(origin.x + from.x - screen.x(), origin.y + from.y - screen.y());
    if (input == Input.MOUSE) {
      tab.movePointer(start.x, start.y);
      tab.pointerDown();
    } else {
      touch(tab, "touchStart", fingers(start, input == Input.PINCH ? STEPS[0] : 0));
    }
    for (double step : STEPS) {
      List<Point> points = fingers(start, step);
      if (input == Input.MOUSE) {
        tab.movePointer(points.get(0).x, points.get(0).y);
      } else {
        touch(tab, "touchMove", points);
      }
      if (step > STEPS[0] && step < 1) {
        sample.run();
      }
    }
    if (input == Input.MOUSE) {
      tab.pointerUp();
    } else {
      touch(tab, "touchEnd", List.of());
    }
    if (input == Input.PINCH) {
      tab.devTools("Emulation.setPageScaleFactor", Map.of("pageScaleFactor", 1));
    }
  }

  private List<Point> fingers(Point start, double step) {
    double across = (to.x - from.x) * step;
    Point first = new Point(start.x + across, start.y + (to.y - from.y) * step);
    return input == Input.PINCH
        ? List.of(first, new Point(start.x - across, start.y))
        : List.of(first);
  }

  private static void touch(Tab tab, String type, List<Point> points) {
    List<Map<String, ?>> fingers = new ArrayList<>();
    points.forEach(point -> fingers.add(Map.of("x", point.x, "y", point.y, "id", fingers.size())));
    tab.devTools("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
  }

  /** As the subject of a sentence. */
  String describe() {
    return switch (input) {
      case MOUSE -> "Dragging it " + way;
      case TOUCH -> "Sliding a finger " + way;
      case PINCH -> "Spreading two fingers on it";
    };
  }
}
