package org.curbcut.probes.record.keyboard;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * The walk through a page with Tab and Shift+Tab.
 *
 * @param stops every stop that focus came to, in any way
 * @param reached those that Tab or Shift+Tab came to from outside the page
 * @param end how the walk forward ended
 * @param loopKeptTabFromSome whether it ended in a loop before it had met every control
 * @param tabbables what the markup puts in the Tab order
 * @param cutOff whether some of those were met in neither direction
 * @param pulledBack where focus went with no key pressed
 * @param unexamined what the search for loops left out, in sentences
 */
public record TabWalk(
    List<Stop> stops,
    List<Stop> reached,
    End end,
    boolean loopKeptTabFromSome,
    List<String> tabbables,
    List<Loop> loops,
    boolean cutOff,
    @Nullable Element pulledBack,
    List<String> unexamined,
    FocusSightings sightings) {
  public static final TabWalk NONE =
      new TabWalk(
          List.of(),
          List.of(),
          End.OUT,
          false,
          List.of(),
          List.of(),
          false,
          null,
          List.of(),
          FocusSightings.NONE);

  public enum End {
    /** Focus left the page, or joined a path on which it is known to. */
    OUT,
    LOOP,
    CUT_SHORT
  }

  /** The reached stops that keep focus. */
  public List<Stop> kept() {
    return reached.stream().filter(stop -> !stop.dropped()).toList();
  }

  /**
   * What a broken walk missed is not thereby shown to need a pointer, so it counts as reachable.
   */
  public Set<String> reachable() {
    Set<String> names = new LinkedHashSet<>(reached.stream().map(Stop::name).toList());
    if (end != End.OUT) {
      names.addAll(tabbables);
    }
    return names;
  }
}
