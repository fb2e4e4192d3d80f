package org.curbcut.probes.explore.hover;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Point;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.record.hover.Popups;

/** Reveals one element's content, and tries waiting, moving the pointer to it, and Escape. */
final class PopupTrial {
  static final Script SCRIPT = Script.of(PopupTrial.class, "explore/hover/popups");

  /** Times on the page's clock, in milliseconds. */
  private static final int READING = 30_000;

  private static final int CROSSING = 40;
  private static final int CLOSING = 1500;

  /** A quick user crosses a gap of this many pixels between two reports of the pointer. */
  private static final int NARROW_GAP = 4;

  /**
   * An element that may reveal something.
   *
   * @param canvas whether it is a canvas that follows the pointer
   * @param alike some others of its kind
   */
  record Trigger(Element element, Popups.By by, boolean canvas, List<Element> alike) {}

  /** The way is where a pointer passes to reach the content; empty if that is off screen. */
  record Appeared(Popups.Content content, List<Point> way) {}

  private final Tab tab;
  private final Trigger trigger;
  private boolean outOfReach;

  PopupTrial(Tab tab, Trigger trigger) {
    this.tab = tab;
    this.trigger = trigger;
  }

  Popups.Trial run() {
    Popups.Popup popup = open().map(this::examine).orElse(null);
    if (popup == null && !outOfReach) {
      release();
    }
    return new Popups.Trial(trigger.element(), trigger.by(), outOfReach, popup);
  }

  private Popups.Popup examine(Appeared appeared) {
    boolean persists = remains(READING, true);
    boolean shown = persists;
    Popups.Approach approach = null;
    if (isHover() && (shown || reopen())) {
      approach = approach(appeared);
      shown =
          approach != Popups.Approach.GOES_IN_GAP && approach != Popups.Approach.GOES_ON_ARRIVAL;
    }
    Popups.Content content = appeared.content();
    boolean survivesEscape = false;
    boolean closesMore = false;
    if (content.covers() != null && (shown || reopen())) {
      tab.input().press("Escape");
      survivesEscape = remains(CLOSING, true);
      closesMore = !survivesEscape && !call("isShown").asBoolean();
    }
    return new Popups.Popup(content, persists, approach, survivesEscape, closesMore, release());
  }

  private Optional<Appeared> open() {
    JsonNode point = call("prepare", trigger.by());
    if (isHover()) {
      if (point.isNull()) {
        outOfReach = true;
        return Optional.empty();
      }
      move(Json.MAPPER.convertValue(point, Point.class));
    }
    JsonNode appeared = call("appeared");
    return appeared.isNull()
        ? Optional.empty()
        : Optional.of(Json.MAPPER.convertValue(appeared, Appeared.class));
  }

  private boolean reopen() {
    return release() || open().isPresent();
  }

  private Popups.Approach approach(Appeared appeared) {
    List<Point> way = appeared.way();
    for (int step = 0; step < way.size(); step++) {
      move(way.get(step));
      boolean last = step == way.size() - 1;
      if (remains(last ? CLOSING : CROSSING, last)) {
        continue;
      }
      if (step > 0 || way.size() <= 2) {
        return Popups.Approach.GOES_ON_ARRIVAL;
      }
      if (appeared.content().gap() <= NARROW_GAP && reopen()) {
        move(way.get(2));
        if (remains(CLOSING, true)) {
          return Popups.Approach.GOES_IF_POINTER_RESTS_IN_GAP;
        }
      }
      return Popups.Approach.GOES_IN_GAP;
    }
    return way.isEmpty() ? Popups.Approach.OFF_SCREEN : Popups.Approach.STAYS;
  }

  /** Takes the pointer and focus away, and says whether the content is still shown. */
  private boolean release() {
    if (isHover()) {
      tab.input().movePointer(-1, -1);
    }
    return call("release").asBoolean();
  }

  private boolean remains(int milliseconds, boolean finish) {
    return call("remains", milliseconds, finish).asBoolean();
  }

  private void move(Point point) {
    tab.input().movePointer(point.x(), point.y());
  }

  private boolean isHover() {
    return trigger.by() == Popups.By.HOVER;
  }

  private JsonNode call(String function, Object... arguments) {
    return tab.callAt(trigger.element().selector(), SCRIPT, function, arguments);
  }
}
