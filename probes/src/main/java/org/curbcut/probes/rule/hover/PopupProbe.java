package org.curbcut.probes.rule.hover;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.hover.Popups;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.RecordProbe;

/** 1.4.13: content that appears on hover or focus is persistent, hoverable and dismissible. */
final class PopupProbe implements RecordProbe {
  private static final String CRITERION = "1.4.13";
  private static final String SUBJECT = "content that appears on hover or focus";

  /** The predicate ends a sentence that begins "It". */
  private record Finding(Item.Kind kind, String check, String predicate) {}

  @Override
  public String name() {
    return "probe_popups";
  }

  @Override
  public String description() {
    return "Hovers over and focuses one of each kind of element that may reveal something. Reports"
        + " whether that content goes on Escape, can be reached by the pointer, and stays.";
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(Popups.class);
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.TEXT, Content.CONTROL, Content.GRAPHIC);
  }

  @Override
  public Observation decide(PageRecord page) {
    Popups popups = page.part(Popups.class);
    List<Item> items = new ArrayList<>();
    // Hover and focus often bring up the same content.
    Set<List<Object>> told = new HashSet<>();
    for (Popups.Trial trial : popups.trials()) {
      for (Item item : judge(trial)) {
        if (told.add(List.of(item.element().selector(), item.check(), item.kind()))) {
          items.add(item);
        }
      }
    }
    for (Element canvas : popups.canvases()) {
      String message =
          "This canvas follows the pointer. Does it draw a tooltip, and does that meet the"
              + " conditions?";
      items.add(Items.of(CANDIDATE, canvas, CRITERION, "drawn-popup", message, Map.of()));
    }
    Observation seen = Items.observe(page.load(), SUBJECT, items);
    if (popups.blocked()) {
      return seen.withGap("A dialog that would not close kept the pointer from the page.");
    }
    return popups.kindsTried() == popups.kinds()
        ? seen
        : seen.withGap(
            "Only %d of %d kinds of element that may reveal content were tried."
                .formatted(popups.kindsTried(), popups.kinds()));
  }

  private static List<Item> judge(Popups.Trial trial) {
    List<Item> items = new ArrayList<>();
    if (trial.outOfReach()) {
      String message = "Hovering here may reveal content, but the pointer could not reach it.";
      items.add(Items.of(CANDIDATE, trial.trigger(), CRITERION, "hoverable", message, Map.of()));
    }
    Popups.Popup popup = trial.popup();
    if (popup == null) {
      return items;
    }
    String stays =
        trial.by() == Popups.By.HOVER ? "pointer rests on the element" : "element keeps focus";
    Popups.Content content = popup.content();
    problems(popup, stays).forEach(problem -> items.add(item(trial, content, problem)));
    if (items.isEmpty()) {
      String dismissal = content.covers() != null ? "goes on Escape" : "covers nothing";
      String predicate = "stays while the %s, and %s.".formatted(stays, dismissal);
      return List.of(item(trial, content, new Finding(PASS, "dismissible", predicate)));
    }
    // Content that outlasts the pointer and focus may have come for another reason.
    String doubt = "stays afterwards. Check how it can be dismissed.";
    return popup.outlasts()
        ? List.of(item(trial, content, new Finding(CANDIDATE, "dismissible", doubt)))
        : items;
  }

  private static List<Finding> problems(Popups.Popup popup, String stays) {
    List<Finding> problems = new ArrayList<>();
    Popups.Content content = popup.content();
    if (!popup.persists()) {
      problems.add(
          new Finding(VIOLATION, "persistent", "goes away by itself while the " + stays + "."));
    }
    Optional.ofNullable(popup.approach())
        .flatMap(approach -> problemOf(approach, content.gap()))
        .ifPresent(problems::add);
    if (popup.closesMore()) {
      String predicate =
          "covers %s, and Escape closes all that holds its trigger. Judge whether it can be dismissed alone."
              .formatted(content.covers());
      problems.add(new Finding(CANDIDATE, "dismissible", predicate));
    }
    if (popup.survivesEscape()) {
      String predicate = "covers %s, and Escape does not dismiss it.".formatted(content.covers());
      String doubt =
          content.error()
              ? " Judge whether it tells of an input error."
              : " It lies on its trigger: judge whether what it covers is decoration.";
      problems.add(
          content.within() || content.error()
              ? new Finding(CANDIDATE, "dismissible", predicate + doubt)
              : new Finding(VIOLATION, "dismissible", predicate));
    }
    return problems;
  }

  private static Optional<Finding> problemOf(Popups.Approach approach, int gap) {
    return switch (approach) {
      case STAYS -> Optional.empty();
      case OFF_SCREEN ->
          hoverable(CANDIDATE, "is partly off screen. Check that it can be hovered.");
      case GOES_IF_POINTER_RESTS_IN_GAP ->
          hoverable(
              CANDIDATE,
              "goes if the pointer rests in the %d pixel gap before it. Judge that."
                  .formatted(gap));
      case GOES_IN_GAP ->
          hoverable(
              VIOLATION,
              "disappears as the pointer crosses the %d pixel gap to it.".formatted(gap));
      case GOES_ON_ARRIVAL -> hoverable(VIOLATION, "disappears as the pointer moves on to it.");
    };
  }

  private static Optional<Finding> hoverable(Item.Kind kind, String predicate) {
    return Optional.of(new Finding(kind, "hoverable", predicate));
  }

  private static Item item(Popups.Trial trial, Popups.Content content, Finding finding) {
    String subject = content.text().isEmpty() ? "A picture" : "\"" + content.text() + "\"";
    String by = trial.by().name().toLowerCase(Locale.ROOT);
    return Items.of(
        finding.kind(),
        trial.trigger(),
        CRITERION,
        finding.check(),
        "%s appears on %s of this element. It %s".formatted(subject, by, finding.predicate()),
        Map.of("by", by, "gap", content.gap()));
  }
}
