package org.curbcut.probes.rule.image;

import org.curbcut.browser.AxNode;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * A piece of non-text content, as images.js found it.
 *
 * @param type img, svg, canvas, input, area, object, role, gauge, art, background or glyph
 * @param picture the same for graphics that show the same thing
 * @param width 0 for an image that did not load and declares none
 * @param classes those of an icon, which often hint at what it shows
 * @param hidden whether it is inert or under {@code aria-hidden}
 * @param needsName whether its markup presents it as content
 * @param texture whether it is a background that is tiled or dresses a field
 * @param node what assistive technology is told of it
 * @param control the link or button that it is, or is in, if assistive technology gets one
 * @param content the text inside a drawing, or the fallback of a canvas or object
 * @param context its caption, or text near it
 */
record Graphic(
    Element element,
    String type,
    String picture,
    int width,
    int height,
    boolean visible,
    String file,
    String classes,
    boolean titled,
    @Nullable String alt,
    boolean hidden,
    boolean needsName,
    boolean broken,
    boolean texture,
    AxNode node,
    @Nullable AxNode control,
    boolean controlHasText,
    String content,
    String context) {
  private static final int SPACER = 5;
  private static final int ICON = 48;

  /** Whether it is too thin to depict anything. */
  boolean isSpacer() {
    return isSized() && !type.equals("glyph") && Math.min(width, height) <= SPACER;
  }

  boolean isIcon() {
    return type.equals("glyph") || (isSized() && Math.max(width, height) <= ICON);
  }

  private boolean isSized() {
    return !broken || (width > 0 && height > 0);
  }

  /** Whether a style sheet or font draws it, so that it has no name of its own. */
  boolean isStyling() {
    return type.equals("background") || type.equals("glyph");
  }
}
