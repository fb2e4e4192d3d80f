package org.curbcut.probes.explore.text;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;

/** A decoded screenshot, addressed in the coordinates of the page that it shows. */
final class Screenshot {
  private final Rectangle area;
  private final byte[] samples;
  private final int stride;

  private Screenshot(Rectangle area, byte[] samples, int stride) {
    this.area = area;
    this.samples = samples;
    this.stride = stride;
  }

  /** Takes an image whose top left corner is at the given point of the page. */
  static Screenshot of(BufferedImage image, int left, int top) {
    // Chromium writes 8-bit RGB or RGBA. Reading the bytes is many times quicker than getRGB.
    int stride =
        switch (image.getType()) {
          case BufferedImage.TYPE_3BYTE_BGR -> 3;
          case BufferedImage.TYPE_4BYTE_ABGR -> 4;
          default -> throw new IllegalStateException("A screenshot is not in 8-bit colour");
        };
    return new Screenshot(
        new Rectangle(left, top, image.getWidth(), image.getHeight()),
        ((DataBufferByte) image.getRaster().getDataBuffer()).getData(),
        stride);
  }

  /** The part of a box that this screenshot shows; it may be empty. */
  Rectangle within(Rectangle box) {
    return area.intersection(box);
  }

  /** A number for each pixel, counted from 0. */
  int index(int x, int y) {
    return (y - area.y) * area.width + x - area.x;
  }

  int colour(int x, int y) {
    int red = (index(x, y) + 1) * stride - 1;
    return (samples[red] & 255) << 16 | (samples[red - 1] & 255) << 8 | (samples[red - 2] & 255);
  }
}
