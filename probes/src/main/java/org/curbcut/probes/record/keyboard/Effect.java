package org.curbcut.probes.record.keyboard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a key or a click did.
 *
 * @param changed the elements whose attributes, content or value changed
 * @param clicked the elements that were sent a click in consequence
 * @param outcomes the addresses that the page went to or tried to, and its message boxes
 * @param focused the element that focus moved to
 * @param requested whether the page asked a server for something
 */
public record Effect(
    List<String> changed,
    List<String> clicked,
    List<String> outcomes,
    @Nullable String focused,
    boolean requested) {

  public static final Effect NONE = new Effect(List.of(), List.of(), List.of(), null, false);

  /** Whether something happened besides a move of focus or a request. */
  public boolean isVisible() {
    return !changed.isEmpty() || !clicked.isEmpty() || !outcomes.isEmpty();
  }

  public boolean isNone() {
    return !isVisible() && focused == null && !requested;
  }

  public boolean overlaps(Effect other) {
    return !Collections.disjoint(changed, other.changed)
        || !Collections.disjoint(clicked, other.clicked)
        || !Collections.disjoint(outcomes, other.outcomes);
  }

  public boolean covers(Effect other) {
    return overlaps(other) && outcomes.containsAll(other.outcomes);
  }

  public Effect withoutClicks() {
    return new Effect(changed, List.of(), outcomes, focused, requested);
  }

  public Effect without(Effect background) {
    return new Effect(
        changed.stream().filter(name -> !background.changed.contains(name)).toList(),
        clicked,
        outcomes.stream().filter(outcome -> !background.outcomes.contains(outcome)).toList(),
        focused,
        requested && !background.requested);
  }

  public String describe() {
    List<String> parts = new ArrayList<>();
    outcomes.stream().limit(2).forEach(outcome -> parts.add("opens " + outcome));
    changed.stream().limit(3).forEach(name -> parts.add("changes " + name));
    clicked.stream().limit(1).forEach(name -> parts.add("operates " + name));
    if (focused != null) {
      parts.add("focuses " + focused);
    }
    if (requested) {
      parts.add("sends a request");
    }
    return parts.isEmpty() ? "nothing seen" : String.join("; ", parts);
  }
}
