package org.curbcut.probes.explore.keyboard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.curbcut.probes.record.keyboard.Target;
import org.curbcut.probes.record.keyboard.TargetTrial.Arrows;

/** Drives composite widgets with their own keys, each once. */
final class Widgets {
  static final List<String> ARROWS = List.of("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp");

  private final Driver driver;
  private final Inputs inputs;
  private final Set<String> stops;
  private final Map<Target.Widget, Arrows> driven = new HashMap<>();

  Widgets(Driver driver, Inputs inputs, Set<String> stops) {
    this.driver = driver;
    this.inputs = inputs;
    this.stops = stops;
  }

  /** What arrows do in the widget that the target is a member of, or is itself. */
  Arrows arrows(Target target) {
    Target.Widget widget = target.widget();
    Arrows within = widget == null ? Arrows.STILL : driven.computeIfAbsent(widget, this::drive);
    return driven.get(new Target.Widget(target.name(), target.name())) == Arrows.WORKS
        ? Arrows.WORKS
        : within;
  }

  private Arrows drive(Target.Widget widget) {
    if (!driver.focusOn(widget.stop())) {
      return Arrows.STILL;
    }
    String start = member(widget);
    for (String arrow : ARROWS) {
      driver.operate(arrow);
      String member = member(widget);
      if (!member.isEmpty() && !member.equals(start) && !stops.contains(member)) {
        // If a click adds nothing, the arrow itself has made the choice.
        boolean works =
            driver.at(member, "isChosen").asBoolean()
                || !inputs.pressUntilAnswered(member, Inputs.ACTIVATORS).isNone()
                || !inputs.click(member, false).isVisible();
        return works ? Arrows.WORKS : Arrows.MOVES;
      }
    }
    return Arrows.STILL;
  }

  private String member(Target.Widget widget) {
    return driver.at(widget.container(), "currentMember").asText("");
  }
}
