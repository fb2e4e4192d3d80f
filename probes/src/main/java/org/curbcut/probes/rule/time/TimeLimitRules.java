package org.curbcut.probes.rule.time;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.PageText.cut;
import static org.curbcut.probes.rule.time.TimeItems.item;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.time.LongWait;
import org.curbcut.probes.rule.PageText;
import org.curbcut.probes.rule.WordPattern;
import org.jspecify.annotations.Nullable;

/** 2.2.1: whether a time limit can be turned off, adjusted or extended. */
final class TimeLimitRules {
  private static final WordPattern MAY_BE_ESSENTIAL =
      WordPattern.of(
          "auction|\\bbid(s|ding)?\\b|real.time|essential|(one.time"
              + "|verification|security) (pass)?code|\\b(seats?"
              + "|tickets?)\\b.{0,40}\\b(held|reserved)|holding your");

  private TimeLimitRules() {}

  static List<Item> judge(LongWait wait) {
    List<Item> items = new ArrayList<>();
    for (Element element : wait.slowUpdates()) {
      items.add(
          item(
              CANDIDATE,
              element,
              "2.2.2",
              "slow-update",
              "This text updates by itself at long intervals. Whether that can be paused or is"
                  + " essential needs judgement."));
    }
    if (wait.loss() != null) {
      items.add(judge(wait, wait.loss()));
    } else if (wait.extender() != null) {
      items.add(
          item(
              PASS,
              wait.extender(),
              "2.2.1",
              "time-limit",
              "A warning gives 20 seconds to extend the time limit, which worked %d times."
                  .formatted(wait.extensions())));
    } else {
      items.addAll(lesserSigns(wait));
    }
    return items;
  }

  private static Item judge(LongWait wait, LongWait.Loss loss) {
    String what =
        switch (loss.kind()) {
          case RELOAD -> "the page reloads";
          case DEPARTURE -> "the page goes to " + cut(loss.detail());
          case NOTICE -> "the page says \"" + cut(loss.detail()) + "\"";
          case ERASURE -> "what was typed is erased";
          case DISABLING -> "controls are disabled (" + loss.detail() + ")";
        };
    String doubt = doubt(wait, loss);
    String message =
        "After %s without input, %s. %s"
            .formatted(spoken(loss.at()), what, doubt != null ? doubt : fault(wait, loss));
    return item(
            doubt != null ? CANDIDATE : VIOLATION, loss.element(), "2.2.1", "time-limit", message)
        .withFacts(
            new TreeMap<>(
                Map.of(
                    "seconds", Math.round(loss.at() / 1000.0), "extensions", wait.extensions())));
  }

  private static @Nullable String doubt(LongWait wait, LongWait.Loss loss) {
    if (!loss.sure()) {
      return "Whether that takes something from the user needs judgement.";
    }
    if (wait.adjuster() != null) {
      return "The control \"%s\" may turn the limit off or lengthen it enough."
          .formatted(cut(wait.adjuster()));
    }
    if (wait.dialogs().stream().anyMatch(dialog -> dialog.warns() && !dialog.expired())) {
      return "A dialog asked first, and may have offered more time.";
    }
    Optional<String> essential = MAY_BE_ESSENTIAL.firstIn(wait.text());
    if (essential.isPresent()) {
      return "The page says \"%s\", so the limit may be essential.".formatted(essential.get());
    }
    return !PageText.isEnglish(wait.language()) && wait.hasControls()
        ? "The page's controls were not understood; one may extend the limit."
        : null;
  }

  private static String fault(LongWait wait, LongWait.Loss loss) {
    if (wait.warnedAt() != null) {
      return "The warning came only %s before; 20 are needed."
          .formatted(spoken(loss.at() - wait.warnedAt()));
    }
    return wait.extensions() > 0
        ? "It still happened after the offer of more time was accepted %d of the 10 times needed."
            .formatted(wait.extensions())
        : "Nothing offers to turn the limit off, adjust it or extend it.";
  }

  /** Signs of a limit whose end was not seen. */
  private static List<Item> lesserSigns(LongWait wait) {
    List<Item> items = new ArrayList<>();
    for (Element element : wait.countdowns()) {
      items.add(
          item(
              CANDIDATE,
              element,
              "2.2.1",
              "countdown",
              "This counts down. Whether it limits the time that a user has needs judgement."));
    }
    wait.dialogs().stream()
        .filter(dialog -> !dialog.whileLoading() && (dialog.expired() || dialog.warns()))
        .findFirst()
        .ifPresent(
            notice ->
                items.add(
                    item(
                        CANDIDATE,
                        wait.body(),
                        "2.2.1",
                        "time-limit",
                        "After %s a dialog says \"%s\". What is lost, and whether it can be put off, needs judgement."
                            .formatted(spoken(notice.at()), cut(notice.text())))));
    // What is replaced again and again is rotation: a matter for 2.2.2.
    if (wait.vanishings().size() <= 2) {
      for (LongWait.Vanishing gone : wait.vanishings()) {
        if (gone.element() != null) {
          items.add(
              item(
                  CANDIDATE,
                  gone.element(),
                  "2.2.1",
                  "vanishing-content",
                  "After %s the text \"%s\" goes away. Whether a user needs it, and can get it otherwise, needs judgement."
                      .formatted(spoken(gone.at()), cut(gone.text()))));
        }
      }
    }
    return items;
  }

  private static String spoken(long milliseconds) {
    return milliseconds < 120_000
        ? Math.round(milliseconds / 1000.0) + " seconds"
        : Math.round(milliseconds / 60_000.0) + " minutes";
  }
}
