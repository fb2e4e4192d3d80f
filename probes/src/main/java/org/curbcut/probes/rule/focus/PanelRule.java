package org.curbcut.probes.rule.focus;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.keyboard.PanelFocus;
import org.curbcut.probes.record.keyboard.PanelFocus.Panel;
import org.curbcut.probes.record.keyboard.PanelFocus.Place;
import org.curbcut.probes.record.keyboard.PanelFocus.Zone;
import org.curbcut.probes.rule.Items;

/** Focus must follow a dialog or menu as it opens and closes (2.4.3). */
final class PanelRule {
  private PanelRule() {}

  static List<Item> check(PanelFocus focus) {
    Panel panel = focus.panel();
    List<Item> items = new ArrayList<>(List.of(opening(panel, focus.next(), focus.entered())));
    PanelFocus.Leak leak = focus.leak();
    if (leak != null) {
      items.add(
          item(
              VIOLATION,
              panel,
              "behind-modal",
              "While the modal %s that this opens blocks the page, %s goes to %s behind it."
                  .formatted(panel.selector(), leak.key(), leak.place().label())));
    }
    if (focus.entered() && focus.afterClosing() != null) {
      items.add(closing(panel, focus.closedBy(), focus.afterClosing()));
    }
    return items;
  }

  private static Item opening(Panel panel, Place next, boolean entered) {
    if (entered && (next.zone() != Zone.PAGE || !panel.popup())) {
      return item(
          PASS, panel, "focus-on-opening", "Focus is in, or next goes to, what this opens.");
    }
    String message =
        "Enter on this control opens %s, but focus does not go there, and the next Tab goes %s."
            .formatted(
                panel.selector(),
                next.zone() == Zone.NOWHERE ? "out of the page" : "to " + next.label());
    return panel.popup() && !entered && panel.stops() > 0
        ? item(VIOLATION, panel, "focus-on-opening", message)
        : item(
            CANDIDATE, panel, "focus-on-opening", message + " Judge whether users will find it.");
  }

  private static Item closing(Panel panel, String means, Place place) {
    boolean lost = place.zone() == Zone.NOWHERE || place.zone() == Zone.PANEL;
    boolean near = place.zone() == Zone.PAGE && Math.abs(place.distance()) <= 1;
    // With focus lost, the browser goes on from where the panel was.
    if (place.zone() == Zone.OPENER || near || (lost && panel.adjacent())) {
      return item(
          PASS, panel, "focus-on-closing", "Focus goes on from here once its panel is closed.");
    }
    String closed = "When %s is closed with %s, ".formatted(panel.selector(), means);
    if (lost) {
      String message = "focus is lost instead of returning here, and Tab goes on from elsewhere.";
      return item(VIOLATION, panel, "focus-on-closing", closed + message);
    }
    String message = "focus goes to %s instead of this control. Judge whether that follows.";
    return item(CANDIDATE, panel, "focus-on-closing", closed + message.formatted(place.label()));
  }

  private static Item item(Item.Kind kind, Panel panel, String check, String message) {
    return Items.of(
        kind, panel.opener(), "2.4.3", check, message, Map.of("panel", panel.selector()));
  }
}
