package org.curbcut.probes.record.keyboard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a key or a click did.
 *
 * @param changed the elements whose attributes, content or value changed
 * @param results how those of the changes ended that can be seen or heard
 * @param clicked the elements that were sent a click in consequence
 * @param outcomes the addresses that the page went to or tried to, and its message boxes
 * @param focused the element that focus moved to
 * @param requested whether the page asked a server for something
 */
public record Effect(
    List<String> changed,
    List<Result> results,
    List<String> clicked,
    List<String> outcomes,
    @Nullable String focused,
    boolean requested) {

  public static final Effect NONE =
      new Effect(List.of(), List.of(), List.of(), List.of(), null, false);

  /** {@code state} is equal where one aspect of the element has ended up the same. */
  public record Result(String element, String state) {}

  /** Whether a user can tell that something happened, besides a move of focus. */
  public boolean isPerceptible() {
    return !results.isEmpty() || !clicked.isEmpty() || !outcomes.isEmpty();
  }

  /** Whether both left the page the same, apart from the two controls that were operated. */
  public boolean endsAs(Effect other, List<String> controls) {
    Set<Result> own = resultsBeyond(controls);
    return !own.isEmpty()
        && own.equals(other.resultsBeyond(controls))
        && outcomes.containsAll(other.outcomes);
  }

  private Set<Result> resultsBeyond(List<String> controls) {
    return results.stream()
        .filter(result -> !controls.contains(result.element()))
        .collect(Collectors.toSet());
  }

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
        || !Collections.disjoint(outcomes, other.outcomes)
        || (requested && other.requested && !other.isVisible());
  }

  public boolean covers(Effect other) {
    return overlaps(other) && outcomes.containsAll(other.outcomes);
  }

  public Effect withoutClicks() {
    return new Effect(changed, results, List.of(), outcomes, focused, requested);
  }

  public Effect without(Effect background) {
    return new Effect(
        changed.stream().filter(name -> !background.changed.contains(name)).toList(),
        results.stream().filter(result -> !background.changed.contains(result.element())).toList(),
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
