package org.curbcut.probes.rule.keyboard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drives composite widgets with their own keys, each once. */
final class Widgets {
  static final List<String> ARROWS = List.of("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp");
  static final List<String> ACTIVATORS = List.of("Enter", "Space");

  enum Response {
    /** No arrow leads to another member. */
    STILL,
    /** Arrows lead to another member, but only a click operates it. */
    MOVES,
    WORKS
  }

  private final Driver driver;
  private final Trials trials;
  private final Set<String> stops;
  private final Map<Target.Widget, Response> driven = new HashMap<>();

  Widgets(Driver driver, Trials trials, Set<String> stops) {
    this.driver = driver;
    this.trials = trials;
    this.stops = stops;
  }

  Response response(Target target) {
    Target.Widget widget = target.widget();
    return widget == null ? Response.STILL : driven.computeIfAbsent(widget, this::drive);
  }

  /** Whether the target is itself a widget that has been driven with success. */
  boolean works(Target target) {
    return driven.get(new Target.Widget(target.name(), target.name())) == Response.WORKS;
  }

  private Response drive(Target.Widget widget) {
    if (!driver.focusOn(widget.stop())) {
      return Response.STILL;
    }
    String start = member(widget);
    for (String arrow : ARROWS) {
      driver.operate(arrow);
      String member = member(widget);
      if (!member.isEmpty() && !member.equals(start) && !stops.contains(member)) {
        // If a click adds nothing, the arrow itself has made the choice.
        boolean works =
            driver.at(member, "isChosen").asBoolean()
                || !trials.pressUntilAnswered(member, ACTIVATORS).isNone()
                || !trials.click(member, false).isVisible();
        return works ? Response.WORKS : Response.MOVES;
      }
    }
    return Response.STILL;
  }

  private String member(Target.Widget widget) {
    return driver.at(widget.container(), "currentMember").asText("");
  }
}
