package org.curbcut.probes.explore.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.curbcut.browser.Box;
import org.curbcut.browser.Camera;
import org.curbcut.browser.Frame;
import org.curbcut.probes.explore.SiteMemory;
import org.curbcut.probes.record.keyboard.Indicator;
import org.curbcut.probes.record.keyboard.Indicator.Difference;
import org.jspecify.annotations.Nullable;

/** Compares screenshots of a stop with focus and without. */
final class IndicatorCamera {
  private static final int MAX_KINDS = 80;
  private static final Difference SAME = new Difference(0, 0, 1, 0, 0);

  private final Driver driver;
  private int kinds;

  IndicatorCamera(Driver driver) {
    this.driver = driver;
  }

  /** The stop has focus, and is left with it. Null where styles tell enough, or past the limit. */
  Indicator.@Nullable Screenshots compare(
      Frame frame, String kind, String drawing, Indicator.Styles stop) {
    if (stop.browserRing() || stop.ratio() >= Indicator.CLEAR) {
      return null;
    }
    SiteMemory.View site = driver.site();
    Indicator.Screenshots known =
        site.recall(Indicator.Screenshots.class, kind + drawing)
            .or(() -> site.recall(Indicator.Screenshots.class, drawing))
            .orElse(null);
    if (known != null || kinds++ >= MAX_KINDS) {
      return known;
    }
    Indicator.Screenshots taken = take(frame, stop);
    site.remember(kind + drawing, taken);
    // Only an indicator that the styles explain is sure to go with them.
    Indicator.Release release = taken.release();
    if (taken.change().strength() > Indicator.UNSEEN
        && !release.changed().isEmpty()
        && !release.revealed()
        && !release.moving()) {
      site.remember(drawing, taken);
    }
    return taken;
  }

  /** Where an indicator would be, and the control in it. */
  private record Pose(Box screen, Box area, Box body) {
    byte @Nullable [] png(Camera camera) {
      return area.isEmpty() ? null : camera.png(area, screen);
    }
  }

  private Pose pose(Frame frame) {
    if (!frame.owner().isEmpty()) {
      // Tells the frame where scrolling has put it.
      driver.tab().frames();
    }
    JsonNode pose = frame.call(Driver.SCRIPT, "pose");
    Box screen =
        (frame.owner().isEmpty() ? Box.of(pose.path("screen")) : driver.tab().camera().viewport())
            .whole();
    return new Pose(
        screen,
        Box.of(pose.path("area")).whole().within(screen),
        Box.of(pose.path("body")).whole());
  }

  private static boolean isClear(Difference change) {
    return change.strength() >= Indicator.PLAIN && change.ratio() >= Indicator.CLEAR;
  }

  private Indicator.Screenshots take(Frame frame, Indicator.Styles stop) {
    Camera camera = driver.tab().camera();
    Pose pose = pose(frame);
    Box screen = pose.screen();
    Box area = pose.area();
    Box body = pose.body();
    byte[] focused = pose.png(camera);
    Indicator.Release release =
        Driver.read(frame.call(Driver.SCRIPT, "unfocus"), Indicator.Release.class);
    Difference change =
        focused == null
            ? SAME
            : between(
                Camera.decode(focused),
                Camera.decode(camera.png(area, screen)),
                area,
                release.crowded() ? body.padded(4) : area,
                body);
    boolean unchanged =
        change.strength() <= Indicator.UNSEEN && !stop.caret() && !release.crowded();
    byte[] resting = unchanged && release.far() ? camera.png() : null;
    frame.call(Driver.SCRIPT, "refocus");
    boolean elsewhere = false;
    if (resting != null) {
      byte[] again = camera.png();
      elsewhere =
          !Arrays.equals(again, resting)
              && between(Camera.decode(again), Camera.decode(resting), screen, screen, body)
                      .strength()
                  >= Indicator.PLAIN;
    }
    boolean needsCrop =
        !isClear(change) || release.moving() || release.changed().equals(List.of("outline-offset"));
    return new Indicator.Screenshots(
        stop.element(),
        change,
        release,
        elsewhere,
        focused != null && needsCrop ? camera.store(focused) : null);
  }

  /** Compares a part of two screenshots of one area. All boxes are in page coordinates. */
  private static Difference between(
      BufferedImage focused, BufferedImage resting, Box area, Box part, Box body) {
    Rectangle cut =
        within(part, area).intersection(new Rectangle(focused.getWidth(), focused.getHeight()));
    if (cut.isEmpty()) {
      return SAME;
    }
    Rectangle control = within(body, area);
    control.translate(-cut.x, -cut.y);
    return PixelDifference.between(
        focused.getSubimage(cut.x, cut.y, cut.width, cut.height),
        resting.getSubimage(cut.x, cut.y, cut.width, cut.height),
        control);
  }

  private static Rectangle within(Box box, Box origin) {
    Box on = box.from(origin).whole();
    return new Rectangle((int) on.x(), (int) on.y(), (int) on.width(), (int) on.height());
  }
}
