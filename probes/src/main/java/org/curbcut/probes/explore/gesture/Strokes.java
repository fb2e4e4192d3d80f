package org.curbcut.probes.explore.gesture;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Box;
import org.curbcut.browser.Point;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.probes.record.input.Gestures;

/** Makes strokes with the browser's real input, since scripts capture pointers and start drags. */
final class Strokes {
  static final Script SCRIPT = Script.of(Strokes.class, "explore/gesture/strokes");

  /** The first step is short, to get past the distance at which a drag begins. */
  private static final double[] STEPS = {0.1, 0.4, 0.7, 0.97, 1};

  private Strokes() {}

  /** What names the effect of a stroke on a surface, in the page too. */
  static String idOf(String surface, Gestures.Stroke stroke) {
    return "%s %s %s".formatted(stroke.input(), stroke.way(), surface);
  }

  /** The stroke's effect; empty if the pointer cannot reach the surface. */
  static Optional<Gestures.Effect> make(Tab tab, String surface, Gestures.Stroke stroke) {
    if (surface.contains(">>>")) {
      // A frame cannot always scroll the page around it.
      tab.input().hover(surface);
    }
    JsonNode ends = tab.callAt(surface, SCRIPT, "beginStroke", stroke);
    if (ends.isNull()) {
      return Optional.empty();
    }
    Box screen = tab.camera().viewport();
    Point from = onScreen(ends.path(0), screen);
    Point to = onScreen(ends.path(1), screen);
    boolean touch = stroke.input() != Gestures.Input.MOUSE;
    boolean pinch = stroke.input() == Gestures.Input.PINCH;
    if (touch) {
      tab.input().touch(pointsAt(pinch ? STEPS[0] : 0, from, to, pinch));
    } else {
      tab.input().movePointer(from.x(), from.y());
      tab.input().pointerDown();
    }
    for (double step : STEPS) {
      List<Point> points = pointsAt(step, from, to, pinch);
      if (touch) {
        tab.input().touch(points);
      } else {
        tab.input().movePointer(points.get(0).x(), points.get(0).y());
      }
      if (step > STEPS[0] && step < 1) {
        tab.callAt(surface, SCRIPT, "sample", touch);
      }
    }
    if (touch) {
      tab.input().touch(List.of());
    } else {
      tab.input().pointerUp();
    }
    JsonNode effect = tab.callAt(surface, SCRIPT, "endStroke", idOf(surface, stroke), touch);
    return Optional.of(Json.MAPPER.convertValue(effect, Gestures.Effect.class));
  }

  private static Point onScreen(JsonNode inPage, Box screen) {
    Box point = Box.of(inPage);
    return new Point(point.x() - screen.x(), point.y() - screen.y());
  }

  private static List<Point> pointsAt(double step, Point from, Point to, boolean pinch) {
    double across = (to.x() - from.x()) * step;
    Point first = new Point(from.x() + across, from.y() + (to.y() - from.y()) * step);
    return pinch ? List.of(first, new Point(from.x() - across, from.y())) : List.of(first);
  }
}
