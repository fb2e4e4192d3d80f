package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;

/** A rectangle in CSS pixels, from the top left corner of the top document (not the viewport). */
public record Box(double x, double y, double width, double height) {
  /** Reads what {@code curbcut.box} returns. */
  public static Box of(JsonNode box) {
    return new Box(
        box.path("x").asDouble(),
        box.path("y").asDouble(),
        box.path("width").asDouble(),
        box.path("height").asDouble());
  }

  public double right() {
    return x + width;
  }

  public double bottom() {
    return y + height;
  }

  public boolean isEmpty() {
    return width <= 0 || height <= 0;
  }

  public Box padded(double margin) {
    return new Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }

  /** The part that lies inside the other box; empty if there is none. */
  public Box within(Box other) {
    double left = Math.max(x, other.x);
    double top = Math.max(y, other.y);
    return new Box(
        left,
        top,
        Math.max(0, Math.min(right(), other.right()) - left),
        Math.max(0, Math.min(bottom(), other.bottom()) - top));
  }

  /** The smallest box of whole pixels that holds this one. */
  public Box whole() {
    double left = Math.floor(x);
    double top = Math.floor(y);
    return new Box(left, top, Math.ceil(right()) - left, Math.ceil(bottom()) - top);
  }

  /** The smallest box that holds both. */
  public Box union(Box other) {
    double left = Math.min(x, other.x);
    double top = Math.min(y, other.y);
    return new Box(
        left,
        top,
        Math.max(x + width, other.x + other.width) - left,
        Math.max(y + height, other.y + other.height) - top);
  }

  /** This box, measured from the corner of another. */
  public Box from(Box origin) {
    return new Box(x - origin.x, y - origin.y, width, height);
  }
}
