package org.curbcut.probes.rule.contrast;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A decoded screenshot, addressed in the coordinates of the page that it shows. */
final class Picture {
  private final Rectangle area;
  private final byte[] samples;
  private final int stride;

  private Picture(Rectangle area, byte[] samples, int stride) {
    this.area = area;
    this.samples = samples;
    this.stride = stride;
  }

  /** Decodes a PNG whose top left corner is at the given point of the page. */
  static Picture decode(byte[] png, int left, int top) {
    BufferedImage image;
    try {
      image = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot decode a screenshot", e);
    }
    // Chromium writes 8-bit RGB or RGBA. Reading the bytes is many times quicker than getRGB.
    int stride =
        switch (image.getType()) {
          case BufferedImage.TYPE_3BYTE_BGR -> 3;
          case BufferedImage.TYPE_4BYTE_ABGR -> 4;
          default -> throw new IllegalStateException("A screenshot is not in 8-bit colour");
        };
    return new Picture(
        new Rectangle(left, top, image.getWidth(), image.getHeight()),
        ((DataBufferByte) image.getRaster().getDataBuffer()).getData(),
        stride);
  }

  /** The part of a box that this picture shows; it may be empty. */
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
