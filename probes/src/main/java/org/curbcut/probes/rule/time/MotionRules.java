package org.curbcut.probes.rule.time;

import static java.util.Objects.requireNonNull;
import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.PageText.cut;
import static org.curbcut.probes.rule.time.TimeItems.item;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.time.Motion;
import org.curbcut.probes.record.time.Motion.Mover;
import org.curbcut.probes.record.time.Watch;
import org.curbcut.probes.rule.WordPattern;

/** 2.2.2: whether what moves, blinks or updates by itself can be stopped. */
final class MotionRules {
  private static final WordPattern NAMED_KEY =
      WordPattern.of("\\b(press|hit)\\b.{1,30}\\b(pause|stop)");
  private static final WordPattern PAUSING = WordPattern.of("paus|stop");

  private static final WordPattern TIME =
      WordPattern.of("\\d:\\d\\d|\\d\\s*(s|sec\\w*|min\\w*)\\b");
  private static final WordPattern COUNTING_DOWN =
      WordPattern.of("second|minute|remaining|left|expire");
  private static final WordPattern WRITING = WordPattern.of("[\\p{L}\\d]");

  private MotionRules() {}

  /**
   * @param incomplete whether some of the page's scripts did not load
   */
  static List<Item> judge(Watch watch, boolean incomplete) {
    Motion motion = watch.motion();
    if (motion == null) {
      return List.of();
    }
    Optional<String> otherWay = otherWay(watch, motion);
    List<Item> items = new ArrayList<>();
    for (Mover mover : motion.movers()) {
      if (mover.loaderOrAlone()) {
        items.add(
            item(
                PASS,
                mover.element(),
                "2.2.2",
                "exempt-motion",
                "Its role is to show progress, or it is the only content."));
      } else if (mover.stopper() != null) {
        items.add(stopped(mover, mover.stopper()));
      } else {
        Optional<String> doubt =
            motion.pauseControl() && (incomplete || mover.ended())
                ? Optional.of("A control that may do so could not be tried.")
                : otherWay.or(() -> excuse(mover));
        String message =
            what(mover)
                + ", beside other content, and no control was found that pauses, stops or hides it."
                + doubt.map(reason -> " " + reason).orElse("");
        items.add(
            item(
                    doubt.isPresent() ? CANDIDATE : VIOLATION,
                    mover.element(),
                    "2.2.2",
                    "motion",
                    message)
                .withFacts(Map.of("likely_controls", motion.likelyControls())));
      }
    }
    return items;
  }

  private static Item stopped(Mover mover, Motion.Stopper stopper) {
    String name = cut(stopper.name());
    boolean plain = !stopper.navigates();
    String rest =
        plain
            ? ", and the control \"" + name + "\" stops it."
            : ". It stopped after \"" + name + "\", which may only lead to other content.";
    return item(plain ? PASS : CANDIDATE, mover.element(), "2.2.2", "motion", what(mover) + rest)
        .withFacts(Map.of("control", stopper.selector()));
  }

  private static String what(Mover mover) {
    String lasting = TimeItems.lasting(mover.seconds());
    return switch (mover.cause()) {
      case SCRIPT ->
          "A script changed this %d times or more in %d seconds"
              .formatted(mover.changes(), Math.round(requireNonNull(mover.seconds())));
      case ANIMATION -> "This is animated " + lasting;
      case VIDEO -> "This video plays by itself " + lasting;
      case UNLOADED_VIDEO -> "This video plays by itself, if its file loads";
      case DRAWING -> "This drawing is animated without end";
      case MARQUEE -> "This marquee scrolls by itself";
      case IMAGE -> "This image is animated " + lasting;
    };
  }

  /** A way to stop things that the page may have, and that was not tried. */
  private static Optional<String> otherWay(Watch watch, Motion motion) {
    if (motion.controlsLeft()) {
      return Optional.of("The page has more controls than were tried.");
    }
    if (motion.paceField()) {
      return Optional.of("A field on the page may set how often it updates.");
    }
    if (NAMED_KEY.isIn(watch.text())) {
      return Optional.of("The page names a key for it.");
    }
    return watch.framed() && PAUSING.isIn(watch.text())
        ? Optional.of("The page around its frame may have one.")
        : Optional.empty();
  }

  /** Why an auditor might not count it, if there is a reason. */
  private static Optional<String> excuse(Mover mover) {
    if (mover.calledLoader()) {
      return Optional.of("It may be a loading indicator, and no control was tried on it.");
    }
    if (TIME.isIn(mover.text()) && mover.text().length() < 60) {
      return Optional.of("It may be a clock or countdown, whose updates can be essential.");
    }
    if (mover.falling() || COUNTING_DOWN.isIn(mover.textAround())) {
      return Optional.of("It may be a countdown, whose updates can be essential.");
    }
    boolean slight = !WRITING.isIn(mover.text()) && (!mover.pictured() || mover.area() < 48 * 48);
    return mover.subtle() || slight
        ? Optional.of("Whether it is noticeable enough to distract needs judgement.")
        : Optional.empty();
  }
}
