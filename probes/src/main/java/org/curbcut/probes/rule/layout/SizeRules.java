package org.curbcut.probes.rule.layout;

import java.util.Map;
import java.util.Optional;
import org.curbcut.probes.record.LayoutChange;
import org.curbcut.probes.record.LayoutChange.FixedSpacing;
import org.curbcut.probes.record.LayoutChange.LongLine;
import org.curbcut.probes.record.LayoutChange.OutsideWindow;
import org.curbcut.probes.record.LayoutChange.Pinned;
import org.curbcut.probes.record.LayoutChange.Shrunk;
import org.curbcut.probes.record.LayoutChange.WidePage;
import org.curbcut.probes.record.LayoutChange.ZoomLimited;

/** Judges sideways scrolling, crowded windows, and text that cannot be enlarged or spaced. */
final class SizeRules {
  /** Browsers zoom on from 400% to 500%, which makes text larger by this much. */
  private static final double FURTHER_ZOOM = 1.25;

  private static final int CROWDED_PERCENT = 65;

  private SizeRules() {}

  static Optional<Finding> judge(LayoutChange change) {
    return scrolling(change).or(() -> fixedSize(change));
  }

  private static Optional<Finding> scrolling(LayoutChange change) {
    if (change instanceof OutsideWindow c) {
      return tooWide(
          c.windowWidth(),
          c.pageWidth(),
          !c.parked() && !c.mayNeedLayout(),
          "and \"%s\" can be read only by scrolling sideways".formatted(c.text()),
          "whether this is a closed drawer, or needs its layout to be understood");
    }
    if (change instanceof WidePage c) {
      return tooWide(
          c.windowWidth(),
          c.pageWidth(),
          false,
          c.byMedia() ? "because of this element" : "though no text lies outside it",
          c.byMedia()
              ? "whether it needs its full size to be understood"
              : "whether any content does");
    }
    if (change instanceof LongLine c) {
      String seen =
          "In a window %d pixels wide, \"%s\" has a line of %d pixels in a box of %d that scrolls sideways."
              .formatted(c.windowWidth(), c.text(), c.lineWidth(), c.boxWidth());
      return Optional.of(
          Finding.of(
              "long-lines",
              c.lines() > 1 && !c.mayNeedLayout(),
              seen,
              "whether it needs that layout"));
    }
    if (change instanceof Pinned c) {
      String seen =
          "In a window of %d by %d pixels, boxes that stay put as the page scrolls cover %d%% of its height."
              .formatted(c.windowWidth(), c.windowHeight(), c.percent());
      return Optional.of(
          Finding.of(
                  "pinned-content",
                  c.percent() >= CROWDED_PERCENT,
                  seen,
                  "whether the rest can still be read and used")
              .withFacts(Map.of("percent", c.percent())));
    }
    return Optional.empty();
  }

  private static Optional<Finding> tooWide(
      int window, int page, boolean sure, String why, String question) {
    String seen =
        "In a window %d pixels wide the page is %d wide, %s.".formatted(window, page, why);
    return Optional.of(
        Finding.of("scrolls-sideways", sure, seen, question)
            .withFacts(Map.of("page_width", page, "window_width", window)));
  }

  private static Optional<Finding> fixedSize(LayoutChange change) {
    if (change instanceof FixedSpacing c) {
      String seen =
          "Its style attribute fixes %s at %s with !important, so that a user's style cannot raise it to %s times the font size of %spx."
              .formatted(
                  c.property(), c.value(), c.asked().toPlainString(), c.fontSize().toPlainString());
      return Optional.of(Finding.violation("fixed-" + c.property(), seen));
    }
    if (change instanceof ZoomLimited c) {
      String seen =
          "The viewport setting \"%s\" stops touch screens from zooming to 200%%."
              .formatted(c.content());
      return Optional.of(Finding.violation("zoom-forbidden", seen));
    }
    if (change instanceof Shrunk c) {
      String seen =
          "\"%s\" shrinks with the window: it is %d%% of its size at 200%% zoom, and %d%% at 400%%."
              .formatted(
                  c.text(),
                  Math.round(c.growthAtDouble() * 100),
                  Math.round(c.growthAtFourfold() * 100));
      boolean sure = c.growthAtFourfold() * FURTHER_ZOOM < 2;
      return Optional.of(
          Finding.of("text-does-not-grow", sure, seen, "whether a visitor can double it")
              .withFacts(Map.of("font_size", c.fontSize())));
    }
    return Optional.empty();
  }
}
