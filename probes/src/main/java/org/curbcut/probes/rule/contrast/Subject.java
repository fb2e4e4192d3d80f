package org.curbcut.probes.rule.contrast;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Text in one colour and size, as subjects.js found it.
 *
 * @param part text, value, placeholder, generated, mixed (generated in two colours), or the state
 *     hover or focus
 * @param size the font size in pixels, after any scaling
 * @param alpha the opacity of the text's own colour
 * @param exempt whether it belongs to a disabled control, or has no letter or digit
 * @param doubt the exception that may apply, such as "a logo"; else empty
 * @param computed its colour and that behind it, if styles prove them
 */
record Subject(
    String key,
    Element element,
    String part,
    String text,
    double size,
    int weight,
    double alpha,
    boolean outlined,
    boolean exempt,
    String doubt,
    @Nullable List<Integer> computed) {

  boolean needsPixels() {
    return computed == null && !exempt && (alpha > 0 || outlined);
  }
}
