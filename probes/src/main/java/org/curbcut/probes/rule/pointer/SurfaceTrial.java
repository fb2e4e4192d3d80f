package org.curbcut.probes.rule.pointer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;

/** Swipes, pinches and drags one element, and looks for clicks that do the same. */
final class SurfaceTrial {
  private static final String GESTURES = "2.5.1";
  private static final String DRAGGING = "2.5.7";

  /**
   * Something that may answer a moving pointer.
   *
   * @param dragged its markup says that it is dragged
   * @param invites it is styled to be held, or listens for movement itself
   * @param freehand it seems to be for drawing or signing
   */
  record Surface(
      Element element, boolean shown, boolean dragged, boolean invites, boolean freehand) {}

  private final Rig rig;
  private final Surface surface;
  private final String name;
  private final List<Item> items = new ArrayList<>();
  private boolean changed;

  SurfaceTrial(Rig rig, Surface surface) {
    this.rig = rig;
    this.surface = surface;
    this.name = surface.element().selector();
  }

  /** Leaves the page as it loaded, for the next trial and for the crops. */
  List<Item> run() {
    List<Stroke> strokes =
        rig.at(name, "strokes")
            .valueStream()
            .map(json -> Json.MAPPER.convertValue(json, Stroke.class))
            .toList();
    if (!surface.shown() || strokes.isEmpty()) {
      if (surface.dragged() || surface.invites()) {
        unknown("It may be swiped or dragged, but is hidden, covered or has nowhere to go.");
      }
      return items;
    }
    boolean followed = false;
    boolean slid = false;
    for (Stroke stroke : strokes) {
      boolean pinch = stroke.input() == Stroke.Input.PINCH;
      if (slid && !pinch) {
        continue;
      }
      restore();
      JsonNode seen = perform(stroke);
      followed |= seen.path("follows").asBoolean();
      // One of two fingers also works whatever a single finger does.
      if (!seen.path("changes").isEmpty() && (!pinch || !slid || zooms(seen))) {
        slid = true;
        judge(stroke, seen);
      }
      changed |= !seen.path("changes").isEmpty();
    }
    if (items.isEmpty() && (surface.dragged() || (followed && surface.invites()))) {
      unknown("It can be dragged, but no drag that was tried had a lasting effect.");
    } else if (items.isEmpty() && surface.freehand()) {
      add(
          Item.Kind.CANDIDATE,
          GESTURES,
          "It is drawn on, and no straight stroke has a lasting effect. Unknown: whether some shape"
              + " has one, and a click can do the same.");
    } else if (items.isEmpty()) {
      add(Item.Kind.PASS, GESTURES, "No swipe, drag or pinch on it changes anything.");
    }
    restore();
    return items;
  }

  private void restore() {
    if (changed) {
      rig.reset();
      changed = false;
    }
  }

  private static boolean zooms(JsonNode seen) {
    return seen.path("changes").findValuesAsText("aspect").stream()
        .anyMatch(aspect -> aspect.matches("style (scale|zoom|font-size)|@viewBox"));
  }

  private JsonNode perform(Stroke stroke) {
    rig.at(name, "beginStroke");
    stroke.perform(rig.tab(), () -> rig.at(name, "sample"));
    return rig.at(name, "endStroke");
  }

  private void judge(Stroke stroke, JsonNode seen) {
    rig.reset();
    changed = true;
    JsonNode equal = rig.at(name, "equalOfStroke", Rig.plain(seen.path("changes")), stroke);
    String did = "%s %s.".formatted(stroke.describe(), seen.path("effect").asText());
    String how = equal.path("how").asText();
    boolean follows = seen.path("follows").asBoolean();
    boolean drag =
        stroke.input() != Stroke.Input.PINCH
            && (surface.dragged()
                || seen.path("carried").asBoolean()
                || (follows && !seen.path("snaps").asBoolean()));
    List<String> criteria = new ArrayList<>(List.of(drag ? DRAGGING : GESTURES));
    if (!drag && follows && stroke.input() != Stroke.Input.PINCH) {
      // A strip that keeps up with the pointer and then springs on is both swiped and dragged.
      criteria.add(DRAGGING);
    }
    for (String criterion : criteria) {
      if (equal.path("certain").asBoolean()) {
        add(Item.Kind.PASS, criterion, "%s So does %s.".formatted(did, how));
      } else if (!equal.isNull()) {
        add(Item.Kind.CANDIDATE, criterion, "%s Unknown: whether %s, serves.".formatted(did, how));
      } else if (surface.freehand() || seen.path("drawn").asBoolean()) {
        add(Item.Kind.CANDIDATE, criterion, did + " Unknown: whether the path is essential.");
      } else {
        add(
            Item.Kind.VIOLATION,
            criterion,
            did + " No click on it, or on a control of the page, has that effect.");
      }
    }
    if (drag && seen.path("drawn").asBoolean() && !surface.freehand()) {
      add(Item.Kind.CANDIDATE, GESTURES, did + " Unknown: whether the shape of the path counts.");
    }
  }

  private void unknown(String problem) {
    String message = problem + " Unknown: what that does, and whether clicks can do it too.";
    add(Item.Kind.CANDIDATE, DRAGGING, message);
    if (!surface.dragged()) {
      add(Item.Kind.CANDIDATE, GESTURES, message);
    }
  }

  private void add(Item.Kind kind, String criterion, String message) {
    String check = criterion.equals(DRAGGING) ? "drag-only" : "gesture-only";
    items.add(Rig.item(kind, surface.element(), criterion, check, message, Map.of()));
  }
}
