package org.curbcut.probes.rule.pointer;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.input.EquivalentClick;
import org.curbcut.probes.record.input.Gestures;
import org.curbcut.probes.rule.Items;

/** 2.5.1 and 2.5.7: what a swipe, a pinch or a drag does, a click does too. */
final class SurfaceRule {
  static final String DRAGGING = "2.5.7";

  private static final String GESTURES = "2.5.1";

  private SurfaceRule() {}

  static List<Item> judge(Gestures.SurfaceTrial trial) {
    Gestures.Surface surface = trial.surface();
    if (!trial.stroked()) {
      return surface.dragged() || surface.invites()
          ? unknown(
              surface, "It may be swiped or dragged, but is hidden, covered or has nowhere to go.")
          : List.of();
    }
    if (trial.hovers()) {
      return unknown(
          surface,
          "It answers a pointer that only passes over it, as a chart does, which may hide what a"
              + " drag does.");
    }
    if (!trial.gestures().isEmpty()) {
      return trial.gestures().stream().flatMap(one -> judgeGesture(surface, one).stream()).toList();
    }
    if (surface.dragged() || (trial.followed() && surface.invites())) {
      return unknown(
          surface, "It can be dragged, but no drag that was tried had a lasting effect.");
    }
    return List.of(
        surface.freehand()
            ? item(
                CANDIDATE,
                surface,
                GESTURES,
                "It may be drawn on, and no straight stroke has a lasting effect. Unknown: whether"
                    + " some shape has one, and a click can do the same.")
            : item(PASS, surface, GESTURES, "No swipe, drag or pinch on it changes anything."));
  }

  private static List<Item> judgeGesture(Gestures.Surface surface, Gestures.Gesture gesture) {
    Gestures.Effect effect = gesture.effect();
    String did = "%s %s.".formatted(describe(gesture.stroke()), Phrases.of(effect.changes()));
    boolean pinch = gesture.stroke().input() == Gestures.Input.PINCH;
    boolean drag =
        !pinch && (surface.dragged() || effect.carried() || (effect.follows() && !effect.snaps()));
    boolean drawn = effect.changes().stream().allMatch(change -> change.aspect().equals("pixels"));
    List<String> criteria = new ArrayList<>(List.of(drag ? DRAGGING : GESTURES));
    if (!drag && !pinch && effect.follows()) {
      // A strip that keeps up with the pointer and then springs on is both swiped and dragged.
      criteria.add(DRAGGING);
    }
    EquivalentClick click = gesture.click();
    List<Item> items = new ArrayList<>();
    for (String criterion : criteria) {
      if (click != null && click.certain()) {
        items.add(
            item(PASS, surface, criterion, "%s So does %s.".formatted(did, Phrases.of(click))));
      } else if (click != null) {
        String message = "%s Unknown: whether %s, serves.".formatted(did, Phrases.of(click));
        items.add(item(CANDIDATE, surface, criterion, message));
      } else if (surface.freehand() || drawn) {
        items.add(
            item(CANDIDATE, surface, criterion, did + " Unknown: whether the path is essential."));
      } else {
        String message = did + " No click on it, or on a control of the page, has that effect.";
        items.add(item(VIOLATION, surface, criterion, message));
      }
    }
    if (drag && (drawn || surface.freehand())) {
      items.add(
          item(
              CANDIDATE,
              surface,
              GESTURES,
              did + " Unknown: whether the shape of the path counts."));
    }
    return items;
  }

  /** As the subject of a sentence. */
  private static String describe(Gestures.Stroke stroke) {
    return switch (stroke.input()) {
      case MOUSE -> "Dragging it " + stroke.way();
      case TOUCH -> "Sliding a finger " + stroke.way();
      case PINCH -> "Spreading two fingers on it";
    };
  }

  private static List<Item> unknown(Gestures.Surface surface, String problem) {
    String message = problem + " Unknown: what that does, and whether clicks can do it too.";
    return (surface.dragged() ? Stream.of(DRAGGING) : Stream.of(DRAGGING, GESTURES))
        .map(criterion -> item(CANDIDATE, surface, criterion, message))
        .toList();
  }

  private static Item item(
      Item.Kind kind, Gestures.Surface surface, String criterion, String message) {
    String check = criterion.equals(DRAGGING) ? "drag-only" : "gesture-only";
    return Items.of(kind, surface.element(), criterion, check, message, Map.of());
  }
}
