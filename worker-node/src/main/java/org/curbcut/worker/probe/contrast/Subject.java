package org.curbcut.worker.probe.contrast;

import org.curbcut.core.evidence.Element;

/**
 * Text in one colour and size, or an image, as subjects.js found it.
 *
 * @param part text, value, placeholder, generated, mixed (generated in two colours) or image
 * @param size the font size in pixels, after any scaling
 * @param alpha the opacity of the text's own colour
 * @param exempt whether it belongs to a disabled control, or has no letter or digit
 * @param doubt the exception that may apply, such as "a logo"; else empty
 * @param broken whether it is an image that did not load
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
    boolean broken) {

  boolean isImage() {
    return part.equals("image");
  }
}
