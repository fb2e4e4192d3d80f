package org.curbcut.core.row;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;
import org.jspecify.annotations.Nullable;

/**
 * One violation at one element.
 *
 * @param observation what a tool saw, in the tool's words
 * @param reading what a model made of it; null when no model was asked
 * @param check the rule or check behind the observation, if it came from an item
 * @param steps the numbers of the trace's steps that show it
 * @param screenshot the blob of a PNG cropped to the element; null if it paints nothing
 */
public record Finding(
    Element element,
    @Nullable Impact impact,
    String observation,
    @Nullable String reading,
    @Nullable String check,
    List<Integer> steps,
    @Nullable String screenshot) {

  /** The finding for an item that a step measured. */
  public static Finding measured(Item item, int step) {
    return new Finding(
        item.element(),
        item.impact(),
        item.message(),
        null,
        item.check(),
        List.of(step),
        item.screenshot());
  }

  /** A model's claim that no tool has confirmed. One with no selector is about the whole page. */
  public static Finding unchecked(
      String selector, String reading, @Nullable Impact impact, List<Integer> steps) {
    return new Finding(
        new Element(selector.isEmpty() ? ":root" : selector, ""),
        impact,
        "Not checked.",
        reading,
        null,
        steps,
        null);
  }

  public Finding withSteps(List<Integer> showing) {
    return new Finding(element, impact, observation, reading, check, showing, screenshot);
  }

  public Finding withScreenshot(@Nullable String blob) {
    return new Finding(element, impact, observation, reading, check, steps, blob);
  }
}
