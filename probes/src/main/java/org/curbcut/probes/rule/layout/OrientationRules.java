package org.curbcut.probes.rule.layout;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.probes.record.LayoutChange;
import org.curbcut.probes.record.LayoutChange.Blocked;
import org.curbcut.probes.record.LayoutChange.GeneratedNotice;
import org.curbcut.probes.record.LayoutChange.HiddenNotice;
import org.curbcut.probes.record.LayoutChange.LockingScript;
import org.curbcut.probes.record.LayoutChange.ScreenLock;
import org.curbcut.probes.record.LayoutChange.Turned;
import org.curbcut.probes.record.LayoutChange.Withheld;
import org.curbcut.probes.record.LayoutChanges.FrameView;

/** 1.3.4: judges the signs that a frame serves only one orientation. */
final class OrientationRules {
  private static final String BLOCKED = "orientation-blocked";
  private static final String LATENT = "possible-lock";

  /** Uses for which one orientation is commonly held to be essential. */
  private static final Pattern MAY_BE_ESSENTIAL =
      Pattern.compile(
          "(?i)\\b(piano|cheque|(check|mobile) deposit|deposit a check|virtual"
              + " reality|projector)\\b");

  private final boolean blocks;
  private final boolean mayBeEssential;

  OrientationRules(FrameView frame) {
    blocks =
        frame.changes().stream()
            .anyMatch(c -> c.change() instanceof Blocked || c.change() instanceof GeneratedNotice);
    mayBeEssential = MAY_BE_ESSENTIAL.matcher(frame.topic()).find();
  }

  Optional<Finding> judge(LayoutChange change) {
    return observed(change)
        .or(() -> latent(change))
        .map(
            f ->
                f.sure() && mayBeEssential
                    ? Finding.of(
                            f.check(), false, f.message(), "whether that orientation is essential")
                        .withFacts(f.facts())
                    : f);
  }

  private Optional<Finding> observed(LayoutChange change) {
    if (change instanceof Turned c) {
      String seen =
          "This is turned by %d degrees in portrait and by %d in landscape, which undoes the turning of the device."
              .formatted(c.portrait(), c.landscape());
      return Optional.of(
          Finding.of(
                  "turned-back",
                  c.mostOfPage(),
                  seen,
                  "whether it is content that the visitor must then read sideways")
              .withFacts(Map.of("portrait", c.portrait(), "landscape", c.landscape())));
    }
    if (change instanceof Withheld c) {
      // One sentence may be a hint to turn the device.
      boolean matters = c.hasControl() || (c.length() >= LossRules.PASSAGE && c.pieces() > 1);
      boolean sure = matters && !c.replaced();
      String seen =
          "A style rule about orientation hides \"%s\" in %s%s."
              .formatted(c.text(), c.orientation(), sure ? ", and nothing takes its place" : "");
      // The notice that blocks one orientation is of course hidden in the other.
      return !sure && blocks
          ? Optional.empty()
          : Optional.of(
              Finding.of(
                  "orientation-withheld",
                  sure,
                  seen,
                  "whether it matters, and is on offer in another way"));
    }
    if (change instanceof GeneratedNotice c) {
      String seen =
          "In %s the page shows \"%s\"%s."
              .formatted(c.orientation(), c.text(), c.replaces() ? " in place of its content" : "");
      return Optional.of(
          Finding.of(BLOCKED, c.replaces(), seen, "whether that blocks its content"));
    }
    return change instanceof Blocked c ? Optional.of(blocked(c)) : Optional.empty();
  }

  private static Finding blocked(Blocked c) {
    boolean sure = c.byShape() && !c.dismissible() && (c.covered() || c.emptied());
    String seen =
        "In %s the page %s%s content that it offers the other way round."
            .formatted(
                c.orientation(),
                c.shown() == null ? "" : "shows \"" + c.shown() + "\" and ",
                c.covered() ? "covers" : "hides");
    return Finding.of(
        BLOCKED, sure, seen, "whether the visitor can go on without turning the device");
  }

  /** What may lock the page at a moment or a size that was not tried. */
  private static Optional<Finding> latent(LayoutChange change) {
    if (change instanceof ScreenLock c) {
      String seen =
          "As it loads, the page asks the browser to lock the screen to \"%s\"."
              .formatted(c.asked());
      return Optional.of(Finding.violation("screen-lock", seen));
    }
    if (change instanceof LockingScript) {
      String seen = "A script can lock the screen or ask for it to be turned.";
      return Optional.of(
          Finding.of(LATENT, false, seen, "when it does, and whether the visitor can decline"));
    }
    if (change instanceof HiddenNotice c) {
      String seen =
          "The page holds the hidden notice \"%s\", which no size that was tried brought up."
              .formatted(c.text());
      return Optional.of(
          Finding.of(LATENT, false, seen, "when it shows and whether it blocks the page"));
    }
    return Optional.empty();
  }
}
