package org.curbcut.probes.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Box;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.tool.Tool.Parameter;

/** The tools that drag, scroll and resize. */
final class MovingTools {
  private static final Script SCRIPT = Script.of(MovingTools.class, "tool/moving");
  private static final int DRAG_STEPS = 8;
  private static final int MAX_DISTANCE = 1_000_000;
  private static final int MIN_SIDE = 200;
  private static final int MAX_SIDE = 2560;

  private static final Parameter RIGHT =
      pixels("dx", false, "Pixels to the right; negative for left.");
  private static final Parameter DOWN = pixels("dy", false, "Pixels down; negative for up.");

  private MovingTools() {}

  static List<Tool> all() {
    return List.of(
        ActingTools.tool(
            "drag",
            "Drags an element with the mouse, onto another or by a distance, and reports what"
                + " changed.",
            List.of(
                Parameter.SELECTOR,
                new Parameter("to", Tool.Type.STRING, false, "Selector of where to drop it."),
                RIGHT,
                DOWN),
            MovingTools::drag),
        ActingTools.tool(
            "scroll",
            "Brings an element into view, then scrolls it, or what scrolls it, by a distance.",
            List.of(Parameter.SCOPE, RIGHT, DOWN),
            MovingTools::scroll),
        ActingTools.tool(
            "set_viewport",
            "Resizes the window. 640 by 360 is the page at 200% zoom, and 320 by 256 tests reflow.",
            List.of(
                pixels("width", true, "In CSS pixels."), pixels("height", true, "In CSS pixels.")),
            MovingTools::resize));
  }

  private static Parameter pixels(String name, boolean required, String description) {
    return new Parameter(name, Tool.Type.NUMBER, required, description);
  }

  private static double distance(ToolArguments arguments, String name) {
    return arguments.number(name, 0, -MAX_DISTANCE, MAX_DISTANCE);
  }

  private static Observation drag(Tab tab, ToolArguments arguments) {
    List<Element> matches = arguments.matches(tab, 2);
    String selector = matches.get(0).selector();
    double dx = distance(arguments, "dx");
    double dy = distance(arguments, "dy");
    Optional<String> goal =
        arguments.optional("to").map(to -> ToolArguments.matches(tab, to, 1).get(0).selector());
    if (goal.isEmpty() && dx == 0 && dy == 0) {
      throw new ToolRefusal("drag needs 'to', or a distance in 'dx' or 'dy'.");
    }
    if (!tab.input().hover(selector)) {
      return ActingTools.onTarget(matches, "The mouse cannot reach %s: it is hidden or covered.");
    }
    Box screen = tab.camera().viewport();
    Box from = Box.of(tab.callAt(selector, SCRIPT, "centre"));
    Box to = goal.map(target -> Box.of(tab.callAt(target, SCRIPT, "centre"))).orElse(from);
    tab.input().pointerDown();
    for (int step = 1; step <= DRAG_STEPS; step++) {
      double part = (double) step / DRAG_STEPS;
      tab.input()
          .movePointer(
              from.x() - screen.x() + (to.x() + dx - from.x()) * part,
              from.y() - screen.y() + (to.y() + dy - from.y()) * part);
    }
    tab.input().pointerUp();
    return ActingTools.onTarget(matches, "Dragged %s.");
  }

  private static Observation scroll(Tab tab, ToolArguments arguments) {
    List<Element> matches = arguments.matches(tab, 2);
    JsonNode at =
        tab.callAt(
            matches.get(0).selector(),
            SCRIPT,
            "scrollNear",
            distance(arguments, "dx"),
            distance(arguments, "dy"));
    return ActingTools.onTarget(matches, "Scrolled at %s. " + at.asText());
  }

  private static Observation resize(Tab tab, ToolArguments arguments) {
    int width = (int) arguments.number("width", 0, MIN_SIDE, MAX_SIDE);
    int height = (int) arguments.number("height", 0, MIN_SIDE, MAX_SIDE);
    tab.resize(width, height);
    tab.settle();
    Box page = tab.camera().page();
    return Observation.of(
        "The window is now %d by %d, and the page %d by %d."
            .formatted(width, height, (int) page.width(), (int) page.height()),
        List.of());
  }
}
