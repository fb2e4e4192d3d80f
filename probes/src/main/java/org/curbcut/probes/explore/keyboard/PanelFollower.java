package org.curbcut.probes.explore.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.curbcut.probes.record.keyboard.PanelFocus;
import org.curbcut.probes.record.keyboard.PanelFocus.Panel;
import org.curbcut.probes.record.keyboard.PanelFocus.Place;
import org.curbcut.probes.record.keyboard.PanelFocus.Zone;
import org.curbcut.probes.record.keyboard.Target;
import org.jspecify.annotations.Nullable;

/** Follows focus into a dialog or menu that has just opened, and out of it as it closes. */
final class PanelFollower {
  /** A panel this few stops after its button still follows it. */
  private static final int NEAR = 3;

  /** Past its last stop, focus may pass through the browser before it is in the page again. */
  private static final int PRESSES_AT_AN_EDGE = 3;

  private final Driver driver;
  private final Panel panel;

  PanelFollower(Driver driver, Panel panel) {
    this.driver = driver;
    this.panel = panel;
  }

  PanelFocus enter() {
    Place place = place();
    if (place.zone() != Zone.PANEL && panel.menu()) {
      place = after("ArrowDown");
    }
    Place next = place.zone() == Zone.PANEL ? place : after(Walk.FORWARD);
    if (next.zone() != Zone.PANEL && panel.popup()) {
      Place late = Driver.read(call("awaitFocus"), Place.class);
      next = late.zone() == Zone.PANEL ? late : next;
    }
    place = next;
    // A modal covers the stops in between; those on the way to a menu stay usable.
    for (int i = 1;
        i < NEAR && place.zone() != Zone.PANEL && (!panel.modal() || place.zone() == Zone.OTHER);
        i++) {
      place = after(Walk.FORWARD);
    }
    boolean entered = place.zone() == Zone.PANEL;
    PanelFocus.Leak leak = entered && panel.modal() ? leak() : null;
    return new PanelFocus(panel, next, entered, leak, "", null);
  }

  /** Closes the open panel, and adds where focus then is. */
  PanelFocus leave(PanelFocus entry) {
    String closedBy = close();
    return new PanelFocus(
        panel,
        entry.next(),
        entry.entered(),
        entry.leak(),
        closedBy,
        closedBy.isEmpty() ? null : placeAfterClosing());
  }

  private Place placeAfterClosing() {
    Place place = place();
    boolean lost = place.zone() == Zone.NOWHERE || place.zone() == Zone.PANEL;
    return lost && !panel.adjacent() ? Driver.read(call("awaitFocus"), Place.class) : place;
  }

  private PanelFocus.@Nullable Leak leak() {
    for (String key : List.of(Walk.FORWARD, Walk.BACKWARD)) {
      driver.at(panel.opener().selector(), "focusEdge", key.equals(Walk.BACKWARD));
      for (int i = 0; i < PRESSES_AT_AN_EDGE; i++) {
        Place place = after(key);
        if (place.zone() == Zone.PAGE || place.zone() == Zone.OPENER) {
          return new PanelFocus.Leak(key, place);
        }
      }
    }
    return null;
  }

  /** Closes the panel with focus inside it, and says how; empty if it was closed or stays open. */
  String close() {
    if (!call("focusIfOpen").asBoolean()) {
      return "";
    }
    driver.press("Escape");
    if (isClosed()) {
      return "Escape";
    }
    JsonNode closer = call("aimAtCloser");
    if (closer.isNull()) {
      return "";
    }
    driver.press("Enter");
    return isClosed() ? closer.asText() : "";
  }

  /** The names of those targets that are the open panel's frame or backdrop. */
  List<String> shellsAmong(List<Target> targets) {
    return driver
        .at(panel.opener().selector(), "shellsAmong", targets.stream().map(Target::name).toList())
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  private boolean isClosed() {
    return call("isClosed").asBoolean();
  }

  private Place after(String key) {
    driver.move(key);
    return place();
  }

  private Place place() {
    return Driver.read(call("whereabouts"), Place.class);
  }

  private JsonNode call(String function) {
    return driver.at(panel.opener().selector(), function);
  }
}
