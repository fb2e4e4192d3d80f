package org.curbcut.browser;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.curbcut.core.store.Blobs;

/** Takes a tab's screenshots. Decoding and cutting happen off the browser's thread. */
public final class Camera {
  /** A call to {@link #crops} takes at most this many screenshots. */
  public static final int MAX_SHOTS = 24;

  /** A crop of a taller element shows only its top. */
  public static final int MAX_CROP_HEIGHT = 480;

  private static final int PADDING = 12;

  /** Within this size an image costs a model no more than a smaller one. */
  private static final int SETTING_WIDTH = 500;

  private static final int SETTING_HEIGHT = 260;

  private final Tab tab;
  private final Blobs blobs;

  /**
   * An element to crop, by its exact selector.
   *
   * @param inSetting whether it is shown with what is around it, and ringed
   */
  public record Subject(String selector, boolean inSetting) {}

  Camera(Tab tab, Blobs blobs) {
    this.tab = tab;
    this.blobs = blobs;
  }

  /** What is on screen now, in page coordinates. */
  public Box viewport() {
    return Box.of(tab.call(World.SUPPORT, "viewport"));
  }

  /** The whole of the top document. */
  public Box page() {
    return Box.of(tab.call(World.SUPPORT, "extent"));
  }

  /** A PNG of what is on screen now. */
  public byte[] png() {
    return capture(Map.of());
  }

  /**
   * A PNG of a part of the page, one pixel to a CSS pixel, grown to {@link Box#whole} pixels. The
   * page is not scrolled; but if the part is not all on screen, the page may see a resize event.
   */
  public byte[] png(Box clip) {
    return png(clip, viewport());
  }

  /** As above, for a caller that knows the {@link #viewport}. */
  public byte[] png(Box clip, Box screen) {
    Box box = clip.whole();
    if (box.isEmpty()) {
      throw new IllegalArgumentException("Nothing to capture in " + clip);
    }
    Map<String, ?> area =
        Map.of(
            "x", box.x(), "y", box.y(), "width", box.width(), "height", box.height(), "scale", 1);
    boolean beyond = !box.within(screen.whole()).equals(box);
    return capture(Map.of("clip", area, "captureBeyondViewport", beyond));
  }

  /** As {@link #png(Box, Box)}, decoded. */
  public BufferedImage pixels(Box clip, Box screen) {
    return decode(png(clip, screen));
  }

  /** Stores a PNG, and returns its blob. */
  public String store(byte[] png) {
    return blobs.put(png);
  }

  /** The blob of a PNG of the element and a margin; empty if it is gone or paints nothing. */
  public Optional<String> crop(String selector) {
    return crops(List.of(new Subject(selector, false))).values().stream().findAny();
  }

  /**
   * Blobs of crops. Each screenshot serves all elements that are on screen; then the first that
   * lacks a crop is scrolled into view. Scrolling is undone afterwards.
   */
  public Map<Subject, String> crops(Collection<Subject> subjects) {
    Map<String, List<Subject>> bySelector =
        subjects.stream()
            .collect(
                Collectors.groupingBy(Subject::selector, LinkedHashMap::new, Collectors.toList()));
    Set<String> selectors = bySelector.keySet();
    Map<Subject, String> crops = new HashMap<>();
    Map<String, JsonNode> views = views(selectors);
    Set<String> waiting = new LinkedHashSet<>(selectors);
    waiting.retainAll(views.keySet());
    boolean scrolled = false;
    for (int taken = 0; taken < MAX_SHOTS && !waiting.isEmpty(); taken++) {
      String first = waiting.iterator().next();
      if (taken > 0) {
        views = views(waiting);
      }
      if (views.values().stream().noneMatch(view -> view.path("whole").asBoolean())) {
        if (!scrolled) {
          tab.callEverywhere(World.SUPPORT, "keepScroll");
          scrolled = true;
        }
        tab.callAt(first, World.SUPPORT, "bringIntoView");
        // Content may fade in as it is scrolled to.
        tab.call(World.SUPPORT, "shown");
        views = views(waiting);
        waiting.remove(first);
      } else {
        first = "";
      }
      cutAll(first, views, bySelector, crops);
      crops.keySet().forEach(subject -> waiting.remove(subject.selector()));
    }
    if (scrolled) {
      tab.callEverywhere(World.SUPPORT, "restoreScroll");
    }
    return crops;
  }

  private void cutAll(
      String first,
      Map<String, JsonNode> views,
      Map<String, List<Subject>> subjects,
      Map<Subject, String> crops) {
    Box screen = viewport().whole();
    Map<Subject, Box> elements = new HashMap<>();
    views.forEach(
        (selector, view) -> {
          Box seen = Box.of(view.path("seen"));
          if (!seen.isEmpty() && (selector.equals(first) || view.path("whole").asBoolean())) {
            Box own =
                new Box(seen.x(), seen.y(), seen.width(), Math.min(seen.height(), MAX_CROP_HEIGHT));
            requireNonNull(subjects.get(selector)).forEach(subject -> elements.put(subject, own));
          }
        });
    Map<Subject, Box> areas = new HashMap<>();
    elements.forEach(
        (subject, own) -> areas.put(subject, around(own, subject.inSetting(), screen)));
    areas.values().removeIf(Box::isEmpty);
    if (areas.isEmpty()) {
      return;
    }
    Box all = areas.values().stream().reduce(Box::union).orElseThrow();
    // Even a lone crop is encoded here, so that equal pictures are one blob on every page.
    BufferedImage shot = pixels(all, screen);
    areas.forEach(
        (subject, area) -> {
          BufferedImage crop = cut(shot, area.from(all));
          crops.put(
              subject,
              store(
                  encode(
                      subject.inSetting()
                          ? ringed(crop, requireNonNull(elements.get(subject)).from(area))
                          : crop)));
        });
  }

  private static Box around(Box own, boolean inSetting, Box screen) {
    if (!inSetting) {
      return own.padded(PADDING).whole().within(screen);
    }
    double width = Math.max(SETTING_WIDTH, own.width() + 2 * PADDING);
    double height = Math.max(SETTING_HEIGHT, own.height() + 2 * PADDING);
    double x = Math.max(screen.x(), own.x() - (width - own.width()) / 2);
    double y = Math.max(screen.y(), own.y() - (height - own.height()) / 2);
    return new Box(x, y, width, height).whole().within(screen);
  }

  private static BufferedImage cut(BufferedImage shot, Box area) {
    return shot.getSubimage(
        (int) area.x(), (int) area.y(), (int) area.width(), (int) area.height());
  }

  /** A copy, since other crops share the screenshot. */
  private static BufferedImage ringed(BufferedImage part, Box own) {
    WritableRaster pixels = part.copyData(part.getRaster().createCompatibleWritableRaster());
    BufferedImage crop = new BufferedImage(part.getColorModel(), pixels, false, null);
    Box ring = own.padded(4).whole();
    Box drawn = ring.padded(1).within(new Box(0, 0, crop.getWidth(), crop.getHeight()));
    for (int y = (int) drawn.y(); y < drawn.y() + drawn.height(); y++) {
      for (int x = (int) drawn.x(); x < drawn.x() + drawn.width(); x++) {
        if (isDot(ring, x, y)) {
          crop.setRGB(x, y, 0xffff00ff);
        }
      }
    }
    return crop;
  }

  private static boolean isDot(Box ring, int x, int y) {
    double inside =
        Math.min(
            Math.min(x - ring.x(), ring.x() + ring.width() - x),
            Math.min(y - ring.y(), ring.y() + ring.height() - y));
    return inside >= 0 && inside < 2 && (x + y) / 4 % 2 == 0;
  }

  /** How much of each element is on screen; an element that paints nothing is left out. */
  private Map<String, JsonNode> views(Collection<String> selectors) {
    return tab.drive(
        page -> {
          Map<String, JsonNode> views = new HashMap<>();
          page.worlds()
              .group(selectors)
              .forEach(
                  (world, group) ->
                      world
                          .call(World.SUPPORT, "views", group)
                          .forEach(view -> views.put(view.path("selector").asText(), view)));
          return views;
        });
  }

  private byte[] capture(Map<String, ?> parameters) {
    Map<String, Object> quick = new HashMap<>(parameters);
    quick.put("optimizeForSpeed", true);
    JsonNode shot = tab.drive(page -> page.devTools().send("Page.captureScreenshot", quick));
    return Base64.getDecoder().decode(shot.path("data").asText());
  }

  public static BufferedImage decode(byte[] png) {
    try {
      return ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] encode(BufferedImage image) {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(png)) {
      ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
      ImageWriteParam quick = writer.getDefaultWriteParam();
      quick.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      // The quickest deflation that still compresses.
      quick.setCompressionQuality(0.85f);
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), quick);
      writer.dispose();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return png.toByteArray();
  }
}
