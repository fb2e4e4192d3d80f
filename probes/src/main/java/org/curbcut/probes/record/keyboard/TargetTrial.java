package org.curbcut.probes.record.keyboard;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What clicks and keys did to a pointer target. An effect is {@link Effect#NONE} if it was not
 * tried.
 *
 * @param arrows what arrow keys do in its widget
 * @param focused whether it could be given focus for {@code keys}
 * @param keys the effect of the first of its usual keys that had one
 * @param editKeys the effects of the keys that by custom do what a double click does
 */
public record TargetTrial(
    Target target,
    Arrows arrows,
    boolean focused,
    Effect keys,
    Effect click,
    Effect rightClick,
    Effect doubleClick,
    List<Effect> editKeys) {
  public enum Arrows {
    /** No arrow leads to another member. */
    STILL,
    /** Arrows lead to another member, but only a click operates it. */
    MOVES,
    WORKS
  }

  /** A gesture, in words such as "a click", and its effect. */
  public record Gesture(String words, Effect effect) {}

  /** Whether Tab or an arrow key comes to it. */
  public boolean focusable() {
    return target.reached() || arrows == Arrows.MOVES;
  }

  /** Whether it is a native control that a click changes, and nothing else with it. */
  public boolean changesOnlyItself() {
    return target.reached()
        && target.sign() == Target.Sign.NATIVE
        && click.outcomes().isEmpty()
        && List.of(target.name()).containsAll(click.changed());
  }

  /** Whether a key left the page as the click did, and no other gesture needs an equal. */
  public boolean isEqualledBy(KeyPress key) {
    return unmatched().stream().allMatch(gesture -> isEqual(key, target, gesture.effect()));
  }

  /**
   * Whether both left the page the same, or are twin buttons that each change the other's state.
   */
  public static boolean isEqual(KeyPress key, Target target, Effect click) {
    return key.effect().endsAs(click, List.of(key.stop(), target.name()))
        || (target.sign() == Target.Sign.NATIVE
            && target.role().isEmpty()
            && Set.copyOf(key.effect().changed()).equals(Set.copyOf(click.changed()))
            && click.changed().containsAll(List.of(key.stop(), target.name())));
  }

  /** The gestures that did something which none of its own keys did. */
  public List<Gesture> unmatched() {
    List<Gesture> gestures = new ArrayList<>();
    if (!click.isNone() && keys.isNone() && focused == focusable() && !changesOnlyItself()) {
      gestures.add(new Gesture("a click", click));
    }
    if (rightClick.isVisible()) {
      gestures.add(new Gesture("a right click", rightClick));
    }
    if (doubleClick.isVisible() && editKeys.stream().noneMatch(key -> key.covers(doubleClick))) {
      gestures.add(new Gesture("a double click", doubleClick));
    }
    return gestures;
  }
}
