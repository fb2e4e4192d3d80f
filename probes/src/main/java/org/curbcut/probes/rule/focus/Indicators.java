package org.curbcut.probes.rule.focus;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.focus.FocusProbe.SCRIPT;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.curbcut.browser.Box;
import org.curbcut.browser.Camera;
import org.curbcut.browser.Frame;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.contrast.Colours;

/** Judges whether focus can be seen (2.4.7), and whether its indicator has contrast (1.4.11). */
final class Indicators {
  private static final int MAX_PHOTOGRAPHED = 80;
  private static final double REQUIRED = 3;

  /** Changes of a channel, out of 255: up to the first nobody sees, from the second anybody. */
  private static final int UNSEEN = 10;

  private static final int PLAIN = 40;

  /**
   * What taking focus from a stop did.
   *
   * @param changed the style properties that changed on or around it
   * @param scripted the DOM changed
   * @param revealed it can be seen only while it has focus
   * @param crowded another stop close by has focus now, to keep their menu open
   * @param moving a video or the like changes its pixels anyway
   */
  record Release(
      List<String> changed, boolean scripted, boolean revealed, boolean crowded, boolean moving) {}

  private record Judged(Frame frame, int kind, Item item) {}

  private final Tab tab;
  private final List<Judged> judged = new ArrayList<>();
  private int photographed;

  Indicators(Tab tab) {
    this.tab = tab;
  }

  /** Judges a stop that has focus, and leaves it with focus. */
  void judge(Frame frame, Subject stop) {
    measure(frame, stop).forEach(item -> judged.add(new Judged(frame, stop.kind(), item)));
  }

  /** The findings, each with the number of stops that it stands for. */
  List<Item> items() {
    Map<Frame, List<Integer>> counts = new HashMap<>();
    List<Item> items = new ArrayList<>();
    for (Judged one : judged) {
      List<Integer> kinds = counts.computeIfAbsent(one.frame(), Indicators::kindCounts);
      int alike = one.kind() < kinds.size() ? kinds.get(one.kind()) : 1;
      Item item = one.item();
      Map<String, Object> facts = new LinkedHashMap<>(item.facts());
      facts.put("stops_alike", alike);
      items.add(
          new Item(
              item.kind(),
              item.element(),
              item.criteria(),
              item.check(),
              item.message() + (alike > 1 ? " %d stops are styled this way.".formatted(alike) : ""),
              item.impact(),
              facts,
              item.screenshot()));
    }
    return items;
  }

  private static List<Integer> kindCounts(Frame frame) {
    try {
      return frame.call(SCRIPT, "kindCounts").valueStream().map(JsonNode::asInt).toList();
    } catch (ScriptException frameWentAway) {
      return List.of();
    }
  }

  private List<Item> measure(Frame frame, Subject stop) {
    if (stop.browserRing()) {
      String message = "Focus is shown by the browser's own ring, which nothing clips.";
      return List.of(seen(PASS, stop, message), contrast(PASS, stop, message, Map.of()));
    }
    if (stop.outline() != null && stop.ground() != null) {
      double ratio = Colours.ratio(stop.outline(), stop.ground());
      if (ratio >= REQUIRED) {
        return List.of(
            seen(PASS, stop, "Focus is shown by an outline, which nothing clips."),
            ratio(PASS, stop, new Difference(0, 0, ratio, stop.outline(), stop.ground()), ""));
      }
    }
    if (photographed++ >= MAX_PHOTOGRAPHED) {
      String message = "The page has too many kinds of stop for this one to be photographed.";
      return List.of(seen(CANDIDATE, stop, message), contrast(CANDIDATE, stop, message, Map.of()));
    }
    return photograph(frame, stop);
  }

  private List<Item> photograph(Frame frame, Subject stop) {
    if (!frame.owner().isEmpty()) {
      // Tells the frame where scrolling has put it.
      tab.frames();
    }
    JsonNode pose = frame.call(SCRIPT, "pose");
    Box screen = Box.of(pose.path("screen"));
    Box area = Box.of(pose.path("area"));
    Box body = Box.of(pose.path("body"));
    Box origin = frame.owner().isEmpty() ? screen : tab.camera().viewport();
    BufferedImage focused = Camera.decode(tab.camera().png());
    Release release = Stage.read(frame.call(SCRIPT, "unfocus"), Release.class);
    BufferedImage resting = Camera.decode(tab.camera().png());
    frame.call(SCRIPT, "refocus");

    Rectangle whole = new Rectangle(focused.getWidth(), focused.getHeight());
    Rectangle control = within(body, origin);
    Rectangle near = within(release.crowded() ? body.padded(4) : area, origin).intersection(whole);
    Difference change = compare(focused, resting, near, control);
    List<Item> items;
    if (change.strength() > UNSEEN || stop.caret()) {
      items = shown(stop, change, release);
    } else {
      boolean elsewhere =
          !release.crowded() && compare(focused, resting, whole, control).strength() >= PLAIN;
      items = List.of(unseen(stop, change, elsewhere));
    }
    if (near.isEmpty() || items.stream().allMatch(item -> item.kind() == PASS)) {
      return items;
    }
    String crop = tab.camera().store(Camera.encode(cut(focused, near)));
    return items.stream().map(i -> i.kind() == PASS ? i : i.withScreenshot(crop)).toList();
  }

  private static Difference compare(
      BufferedImage focused, BufferedImage resting, Rectangle area, Rectangle control) {
    if (area.isEmpty()) {
      return new Difference(0, 0, 1, 0, 0);
    }
    Rectangle body = new Rectangle(control);
    body.translate(-area.x, -area.y);
    return Difference.between(cut(focused, area), cut(resting, area), body);
  }

  private static BufferedImage cut(BufferedImage image, Rectangle area) {
    return image.getSubimage(area.x, area.y, area.width, area.height);
  }

  private static Rectangle within(Box box, Box screen) {
    Box on = new Box(box.x() - screen.x(), box.y() - screen.y(), box.width(), box.height()).whole();
    return new Rectangle((int) on.x(), (int) on.y(), (int) on.width(), (int) on.height());
  }

  private static Item unseen(Subject stop, Difference change, boolean elsewhere) {
    if (elsewhere) {
      return seen(
          CANDIDATE,
          stop,
          "Nothing changes around this element when it has focus, but something does elsewhere on"
              + " the screen. Judge whether that shows where focus is.");
    }
    if (!stop.visible()) {
      return seen(
          VIOLATION,
          stop,
          "Tab stops on this element while it is off screen, clipped or transparent, and nothing"
              + " else shows that it has focus.");
    }
    return seen(
        VIOLATION,
        stop,
        change.strength() == 0
            ? "The screen looks the same whether or not this element has focus."
            : "Focus changes this element's colours by at most %d in 255, too little to see."
                .formatted(change.strength()));
  }

  private static List<Item> shown(Subject stop, Difference change, Release release) {
    boolean styled = !release.changed().isEmpty();
    if (stop.caret() && (!styled || change.strength() <= UNSEEN)) {
      return List.of(seen(PASS, stop, "Focus is shown by the text caret."));
    }
    if (release.revealed()) {
      return List.of(seen(PASS, stop, "The element comes into view when it has focus."));
    }
    if (release.moving() && !styled) {
      String message = "Focus changes no style here, and moving pictures hide any other sign.";
      return List.of(seen(CANDIDATE, stop, message + " Look for an indicator."));
    }
    if (release.changed().equals(List.of("outline-offset"))) {
      String message = "The element always has its outline, which focus only shifts.";
      return List.of(seen(CANDIDATE, stop, message + " Judge whether that is seen."));
    }
    String how = styled ? " (" + String.join(", ", release.changed()) + ")" : "";
    String message = "Focus changes %d pixels%s.".formatted(change.pixels(), how);
    Item visible =
        change.strength() >= PLAIN || stop.caret()
            ? seen(PASS, stop, message)
            : seen(CANDIDATE, stop, message + " The change is faint: judge whether it is seen.");
    if (change.ratio() >= REQUIRED) {
      return List.of(visible, ratio(PASS, stop, change, ""));
    }
    boolean reshaped =
        release.changed().stream().anyMatch(List.of("transform", "font-weight")::contains);
    return List.of(
        visible,
        reshaped || !styled
            ? ratio(CANDIDATE, stop, change, " Judge whether a change of shape shows focus too.")
            : ratio(VIOLATION, stop, change, " It needs 3:1."));
  }

  private static Item seen(Item.Kind kind, Subject stop, String message) {
    return Stage.item(kind, stop.element(), "2.4.7", "focus-visible", message, Map.of());
  }

  private static Item ratio(Item.Kind kind, Subject stop, Difference change, String more) {
    double ratio = Colours.shown(change.ratio());
    String colour = Colours.hex(change.colour());
    String against = Colours.hex(change.against());
    return contrast(
        kind,
        stop,
        "The focus indicator, %s, has a contrast of %s:1 with the %s next to it.%s"
            .formatted(colour, ratio, against, more),
        new TreeMap<>(
            Map.<String, Object>of("ratio", ratio, "indicator", colour, "adjacent", against)));
  }

  private static Item contrast(
      Item.Kind kind, Subject stop, String message, Map<String, Object> facts) {
    return Stage.item(kind, stop.element(), "1.4.11", "focus-indicator-contrast", message, facts);
  }
}
