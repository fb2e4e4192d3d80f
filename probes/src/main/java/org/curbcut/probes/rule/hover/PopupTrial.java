package org.curbcut.probes.rule.hover;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;
import org.jspecify.annotations.Nullable;

/** Tries whether what one element reveals is persistent, hoverable and dismissible. */
final class PopupTrial {
  /** Times on the page's clock, in milliseconds. */
  private static final int READING = 30_000;

  private static final int CROSSING = 40;
  private static final int CLOSING = 1500;

  /** A quick hand crosses a gap of this many pixels between two reports of the pointer. */
  private static final int NARROW_GAP = 4;

  /**
   * @param by {@code hover} or {@code focus}
   * @param index its number in its frame
   */
  record Trigger(Element element, String by, int index) {}

  record Point(double x, double y) {}

  /**
   * What appeared.
   *
   * @param covers what it lies over
   * @param within it lies inside its trigger
   * @param error it seems to tell of an input error
   * @param gap the pixels between it and its trigger
   * @param way where a pointer passes to reach it; empty if that is off screen
   */
  record Content(
      String text,
      @Nullable String covers,
      boolean within,
      boolean error,
      int gap,
      List<Point> way) {}

  private final Tab tab;
  private final Trigger trigger;
  private final List<Item> items = new ArrayList<>();

  PopupTrial(Tab tab, Trigger trigger) {
    this.tab = tab;
    this.trigger = trigger;
  }

  List<Item> run() {
    Content content = open().orElse(null);
    if (content == null) {
      release();
      return items;
    }
    boolean shown = remains(READING, true);
    if (!shown) {
      add(VIOLATION, content, "persistent", "goes away by itself while the " + stays() + ".");
    }
    if (isHover() && (shown || reopen())) {
      shown = reach(content);
    }
    boolean obscures = content.covers() != null && !content.error();
    if (obscures && (shown || reopen())) {
      dismiss(content);
    }
    // Content that outlasts the pointer and focus may have come for another reason.
    if (release() && !items.isEmpty()) {
      items.clear();
      add(CANDIDATE, content, "dismissible", "stays afterwards. Check how it can be dismissed.");
    }
    if (items.isEmpty()) {
      String dismissal = obscures ? "goes on Escape" : "hides nothing that it must uncover";
      add(
          PASS,
          content,
          "dismissible",
          "stays while the %s, and %s.".formatted(stays(), dismissal));
    }
    return items;
  }

  private Optional<Content> open() {
    JsonNode point = call("prepare", trigger.index());
    if (isHover()) {
      if (point.isNull()) {
        String message = "Hovering here may reveal content, but the pointer could not reach it.";
        items.add(item(CANDIDATE, trigger.element(), "1.4.13", "hoverable", message, Map.of()));
        return Optional.empty();
      }
      move(Json.MAPPER.convertValue(point, Point.class));
    }
    JsonNode content = call("appeared");
    return content.isNull()
        ? Optional.empty()
        : Optional.of(Json.MAPPER.convertValue(content, Content.class));
  }

  private boolean reopen() {
    return release() || open().isPresent();
  }

  /** Moves the pointer on to the content, and says whether that is then shown. */
  private boolean reach(Content content) {
    if (content.way().isEmpty()) {
      add(CANDIDATE, content, "hoverable", "is partly off screen. Check that it can be hovered.");
      return true;
    }
    int step = 0;
    for (Point point : content.way()) {
      move(point);
      boolean last = ++step == content.way().size();
      if (!remains(last ? CLOSING : CROSSING, last)) {
        boolean inGap = step == 1 && content.way().size() > 2;
        if (inGap && content.gap() <= NARROW_GAP && reopen()) {
          move(content.way().get(2));
          if (remains(CLOSING, true)) {
            String doubt = "goes if the pointer rests in the %d pixel gap before it. Judge that.";
            add(CANDIDATE, content, "hoverable", doubt.formatted(content.gap()));
            return true;
          }
        }
        String where =
            inGap ? "crosses the %d pixel gap to it".formatted(content.gap()) : "moves on to it";
        add(VIOLATION, content, "hoverable", "disappears as the pointer " + where + ".");
        return false;
      }
    }
    return true;
  }

  private void dismiss(Content content) {
    tab.press("Escape");
    if (!remains(CLOSING, true)) {
      return;
    }
    String message = "covers %s, and Escape does not dismiss it.".formatted(content.covers());
    if (content.within()) {
      String doubt = " It lies inside its trigger: judge whether what it covers is decoration.";
      add(CANDIDATE, content, "dismissible", message + doubt);
    } else {
      add(VIOLATION, content, "dismissible", message);
    }
  }

  private boolean release() {
    if (isHover()) {
      tab.movePointer(-1, -1);
    }
    return call("release").asBoolean();
  }

  private boolean remains(int milliseconds, boolean finish) {
    return call("remains", milliseconds, finish).asBoolean();
  }

  private void move(Point point) {
    tab.movePointer(point.x(), point.y());
  }

  private boolean isHover() {
    return trigger.by().equals("hover");
  }

  private String stays() {
    return isHover() ? "pointer rests on the element" : "element keeps focus";
  }

  private JsonNode call(String function, Object... arguments) {
    return tab.callAt(trigger.element().selector(), PopupProbe.SCRIPT, function, arguments);
  }

  private void add(Item.Kind kind, Content content, String check, String predicate) {
    String subject = content.text().isEmpty() ? "A picture" : "\"" + content.text() + "\"";
    String message = "%s appears on %s of this element. It %s";
    Map<String, Object> facts = new TreeMap<>(Map.of("by", trigger.by(), "gap", content.gap()));
    items.add(
        item(
            kind,
            trigger.element(),
            "1.4.13",
            check,
            message.formatted(subject, trigger.by(), predicate),
            facts));
  }

  private static Item item(
      Item.Kind kind,
      Element element,
      String criterion,
      String check,
      String message,
      Map<String, Object> facts) {
    Impact impact = kind == VIOLATION ? Impact.SERIOUS : null;
    return new Item(kind, element, List.of(criterion), check, message, impact, facts, null);
  }
}
