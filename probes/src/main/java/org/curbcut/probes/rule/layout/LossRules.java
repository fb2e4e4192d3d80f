package org.curbcut.probes.rule.layout;

import java.util.Map;
import java.util.Optional;
import org.curbcut.probes.record.LayoutChange;
import org.curbcut.probes.record.LayoutChange.Clipped;
import org.curbcut.probes.record.LayoutChange.Covered;
import org.curbcut.probes.record.LayoutChange.Overlapped;
import org.curbcut.probes.record.LayoutChange.Spilled;
import org.curbcut.probes.record.LayoutChange.Vanished;

/** Judges text that is cut off, gone, overlapped or covered. */
final class LossRules {
  /** A passage this long is content, not ornament. */
  static final int PASSAGE = 60;

  private LossRules() {}

  /** {@code when} opens the message, and names the setting. */
  static Optional<Finding> judge(LayoutChange change, String when) {
    if (change instanceof Clipped clipped) {
      return Optional.of(clipped(clipped, when));
    }
    if (change instanceof Vanished gone) {
      return Optional.of(vanished(gone, when));
    }
    if (change instanceof Overlapped c) {
      String what = "overlaps \"%s\"".formatted(c.otherText());
      return collision("text-overlaps", !c.inDialog(), when, c.text(), what, c.other());
    }
    if (change instanceof Covered c) {
      boolean sure = c.hitTested() && !c.inDialog();
      String what = sure ? "is covered by another box" : "runs into another box";
      return collision("text-covered", sure, when, c.text(), what, c.other());
    }
    if (change instanceof Spilled c) {
      String what = "spills out of its background onto one of its own colour";
      return collision("text-spills", !c.touchesBox(), when, c.text(), what, c.other());
    }
    return Optional.empty();
  }

  private static Optional<Finding> collision(
      String check, boolean sure, String when, String text, String what, String other) {
    String seen = "%s, \"%s\" %s.".formatted(when, text, what);
    return Optional.of(
        Finding.of(check, sure, seen, "whether it can still be read")
            .withFacts(Map.of("other", other)));
  }

  private static Finding clipped(Clipped c, String when) {
    String by =
        c.byWindow()
            ? "the edge of the window, which cannot be scrolled to it"
            : "a box of %d by %d pixels that hides its overflow"
                .formatted(c.boxWidth(), c.boxHeight());
    String seen =
        "%s, %d%% of \"%s\" is cut off by %s.".formatted(when, c.lostPercent(), c.text(), by);
    String doubt = doubtAbout(c);
    return Finding.of("text-clipped", doubt.isEmpty(), seen, "whether anything is lost: " + doubt)
        .withFacts(
            Map.of(
                "lost_percent",
                c.lostPercent(),
                "ellipsis",
                c.ellipsis(),
                "cut_before",
                c.cutBefore()));
  }

  private static String doubtAbout(Clipped c) {
    if (c.inTooltip()) {
      return "a tooltip repeats it";
    }
    if (c.controlNearby()) {
      return "a link or button may lead to the whole text";
    }
    if (c.cutBefore() && c.ellipsis()) {
      return "it was already shortened on purpose";
    }
    if (c.ariaHidden()) {
      return "it may be ornament";
    }
    return c.rotated() ? "it is rotated, so the measurement is rough" : "";
  }

  private static Finding vanished(Vanished c, String when) {
    if (c.openerFailed()) {
      String seen =
          "%s, \"%s\" is no longer shown, and the controls that seem to hold it were not seen to bring it back."
              .formatted(when, c.text());
      return Finding.of(
              "content-vanishes",
              false,
              seen,
              "whether it matters, and whether a control or a link still leads to it")
          .withFacts(Map.of("new_controls", c.newControls(), "crop", false));
    }
    boolean matters = c.operable() || c.length() >= PASSAGE || (c.inMenu() && c.pieces() > 2);
    boolean sure =
        matters
            && !c.otherRoutes()
            && !c.possibleOpener()
            && !c.inAside()
            && (c.inMenu() || !c.onlyWithinPage());
    String message =
        "%s, \"%s\" is no longer shown anywhere, ".formatted(when, c.text())
            + (sure
                ? "and no control appears that would reveal it."
                : "and no control was tied to it. Judge whether it matters, and whether a control"
                    + " or a link still leads to it.");
    // What a script has taken out, it may have put back in another form.
    return new Finding(
        "content-vanishes", sure && !c.removed(), message, Map.of("new_controls", c.newControls()));
  }
}
