package org.curbcut.probes.rule.focus;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.focus.FocusProbe.SCRIPT;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;

/** Opens dialogs and menus from the keyboard, and follows focus into and out of them (2.4.3). */
final class Dialogs {
  private static final int MAX_OPENERS = 40;
  private static final int MAX_INNER_STOPS = 40;

  /** A panel this few stops after its button still follows it. */
  private static final int NEAR = 3;

  /**
   * What a button brought up.
   *
   * @param modal it blocks the rest of the page
   * @param popup it is a dialog or a floating menu, and not merely more of the page
   * @param menu arrow keys may be the way into it
   * @param adjacent no stop lies between it and its opener in the markup
   */
  record Panel(
      Element opener,
      String selector,
      boolean modal,
      boolean popup,
      boolean menu,
      boolean adjacent,
      int stops) {}

  enum Zone {
    PANEL,
    OPENER,
    /** A stop that was there before the panel opened. */
    PAGE,
    OTHER,
    NOWHERE
  }

  /**
   * Where focus is.
   *
   * @param distance in stops from the opener, for the zone {@code PAGE}
   */
  record Place(Zone zone, String label, int distance) {}

  private final Tab tab;
  private final List<Item> items = new ArrayList<>();

  Dialogs(Tab tab) {
    this.tab = tab;
  }

  List<Item> tryAll() {
    List<String> openers =
        tab.callEverywhere(SCRIPT, "findOpeners").stream().map(JsonNode::asText).toList();
    for (String opener : openers.subList(0, Math.min(openers.size(), MAX_OPENERS))) {
      if (tab.callAt(opener, SCRIPT, "aim").asBoolean()) {
        tab.press("Enter");
        JsonNode panel = tab.callAt(opener, SCRIPT, "opened");
        if (!panel.isNull()) {
          follow(Stage.read(panel, Panel.class));
        }
      }
    }
    if (openers.size() > MAX_OPENERS) {
      String message =
          "This button and %d more were not pressed. Check where focus goes if they open anything."
              .formatted(openers.size() - MAX_OPENERS - 1);
      Element first = new Element(openers.get(MAX_OPENERS), "");
      items.add(Stage.item(CANDIDATE, first, "2.4.3", "focus-on-opening", message, Map.of()));
    }
    return items;
  }

  private void follow(Panel panel) {
    boolean entered = enter(panel);
    if (entered && panel.modal()) {
      circle(panel);
    }
    if (!panel.popup()) {
      return;
    }
    String means = close(panel);
    if (!means.isEmpty() && entered) {
      leave(panel, means);
    } else if (means.isEmpty() && panel.modal()) {
      tab.reload();
      Stage.freeze(tab);
      Tour.closeModal(tab);
    }
  }

  private boolean enter(Panel panel) {
    Place place = place(panel);
    if (place.zone() != Zone.PANEL && panel.menu()) {
      place = after("ArrowDown", panel);
    }
    Place next = place.zone() == Zone.PANEL ? place : after("Tab", panel);
    place = next;
    // A modal covers the stops in between; those on the way to a menu stay usable.
    for (int i = 1; i < NEAR && place.zone() != Zone.PANEL; i++) {
      if (panel.modal() && place.zone() != Zone.OTHER) {
        break;
      }
      place = after("Tab", panel);
    }
    if (place.zone() == Zone.PANEL && (next.zone() != Zone.PAGE || !panel.popup())) {
      add(PASS, panel, "focus-on-opening", "Focus is in, or next goes to, what this opens.");
      return true;
    }
    String message =
        "Enter on this control opens %s, but focus does not go there, and the next Tab goes %s."
            .formatted(
                panel.selector(),
                next.zone() == Zone.NOWHERE ? "out of the page" : "to " + next.label());
    if (panel.popup() && place.zone() != Zone.PANEL && panel.stops() > 0) {
      add(VIOLATION, panel, "focus-on-opening", message);
    } else {
      add(CANDIDATE, panel, "focus-on-opening", message + " Judge whether users will find it.");
    }
    return place.zone() == Zone.PANEL;
  }

  private void circle(Panel panel) {
    for (String key : List.of("Tab", "Shift+Tab")) {
      // Past the last stop, focus may pass through the browser before it is in the page again.
      for (int i = 0; i < Math.min(panel.stops(), MAX_INNER_STOPS) + 2; i++) {
        Place place = after(key, panel);
        if (place.zone() == Zone.PAGE || place.zone() == Zone.OPENER) {
          add(
              VIOLATION,
              panel,
              "behind-modal",
              "While the modal %s that this opens blocks the page, %s goes to %s behind it."
                  .formatted(panel.selector(), key, place.label()));
          return;
        }
      }
    }
  }

  /** Closes the panel with focus inside it, and says how; empty if it stays open. */
  private String close(Panel panel) {
    call(panel, "focusInside");
    tab.press("Escape");
    if (call(panel, "afterClosing").asBoolean()) {
      return "Escape";
    }
    JsonNode closer = call(panel, "aimAtCloser");
    if (closer.isNull()) {
      return "";
    }
    tab.press("Enter");
    return call(panel, "afterClosing").asBoolean() ? closer.asText() : "";
  }

  private void leave(Panel panel, String means) {
    Place place = place(panel);
    boolean lost = place.zone() == Zone.NOWHERE || place.zone() == Zone.PANEL;
    boolean near = place.zone() == Zone.PAGE && Math.abs(place.distance()) <= 1;
    // With focus lost, the browser goes on from where the panel was.
    if (place.zone() == Zone.OPENER || near || (lost && panel.adjacent())) {
      add(PASS, panel, "focus-on-closing", "Focus goes on from here once its panel is closed.");
      return;
    }
    String closed = "When %s is closed with %s, ".formatted(panel.selector(), means);
    if (lost) {
      String message = "focus is lost instead of returning here, and Tab goes on from elsewhere.";
      add(VIOLATION, panel, "focus-on-closing", closed + message);
    } else {
      String message = "focus goes to %s instead of this control. Judge whether that follows.";
      add(CANDIDATE, panel, "focus-on-closing", closed + message.formatted(place.label()));
    }
  }

  private Place after(String key, Panel panel) {
    tab.press(key);
    return place(panel);
  }

  private Place place(Panel panel) {
    return Stage.read(call(panel, "whereabouts"), Place.class);
  }

  private JsonNode call(Panel panel, String function) {
    return tab.callAt(panel.opener().selector(), SCRIPT, function);
  }

  private void add(Item.Kind kind, Panel panel, String check, String message) {
    Map<String, Object> facts = Map.of("panel", panel.selector());
    items.add(Stage.item(kind, panel.opener(), "2.4.3", check, message, facts));
  }
}
