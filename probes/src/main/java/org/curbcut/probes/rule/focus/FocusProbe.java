package org.curbcut.probes.rule.focus;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.keyboard.FocusSightings;
import org.curbcut.probes.record.keyboard.TabWalk;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.RecordProbe;

/** The rules about what is seen, and what happens, as focus moves. */
final class FocusProbe implements RecordProbe {
  private static final String SUBJECT = "the stops of a walk with the Tab key";

  @Override
  public String name() {
    return "probe_focus";
  }

  @Override
  public String description() {
    return "Tabs through the page. Reports stops whose focus is unseen, faint or covered, that"
        + " change the context, or that come out of order.";
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.CONTROL).in(Variant.NARROW, Variant.DARK).readingPlaces();
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(TabWalk.class);
  }

  @Override
  public Observation decide(PageRecord page) {
    FocusSightings seen = page.part(TabWalk.class).sightings();

    List<Item> items = new ArrayList<>();
    seen.indicators().forEach(indicator -> items.addAll(IndicatorRule.check(indicator)));
    seen.arrivals().forEach(arrival -> items.addAll(context(arrival)));
    items.addAll(covers(seen));
    FocusSightings.Blocked blocked = seen.blocked();
    if (blocked != null) {
      String message =
          "While this dialog blocks the page, Tab goes to %s behind it.".formatted(blocked.stop());
      items.add(Items.of(VIOLATION, blocked.dialog(), "2.4.3", "behind-modal", message, Map.of()));
    }
    seen.orders().forEach(order -> items.addAll(OrderRule.check(order)));
    Observation observation =
        Items.observe(page.load(), SUBJECT, items).withTabPresses(seen.presses());
    return seen.whole()
        ? observation
        : observation.withGap(
            "Tab could not be brought to every control, so some were not inspected.");
  }

  /** Receiving focus must not change the context (3.2.1). */
  private static List<Item> context(FocusSightings.Arrival arrival) {
    String check = "context-on-focus";
    Element element = arrival.element();
    FocusSightings.ContextChange change = arrival.change();
    if (change == null) {
      return List.of(
          Items.of(
              PASS,
              element,
              "3.2.1",
              check,
              "Receiving focus changes neither the page, the window nor where focus is.",
              Map.of()));
    }
    String message =
        "As soon as Tab brings focus to this element, the page %s.".formatted(change.deed());
    Map<String, Object> facts = Map.of("deed", change.deed());
    if (change.inPlace()) {
      String question = message + " Judge whether that changes what the page is about.";
      return List.of(Items.of(CANDIDATE, element, "3.2.1", check, question, facts));
    }
    if (!change.caused()) {
      return List.of(
          Items.of(
              CANDIDATE,
              element,
              "3.2.1",
              check,
              message + " That happened only once: check whether focus is the cause.",
              facts));
    }
    Item violation = Items.of(VIOLATION, element, "3.2.1", check, message, facts);
    String unseen = "A script removes focus as soon as this element receives it, so none is shown.";
    return change.dropsFocus()
        ? List.of(
            violation, Items.of(VIOLATION, element, "2.4.7", "focus-removed", unseen, Map.of()))
        : List.of(violation);
  }

  /** Some of a focused element must stay in view (2.4.11). */
  private static List<Item> covers(FocusSightings seen) {
    String check = "focus-obscured";
    if (seen.covers().isEmpty()) {
      String message = "Some of this element stays in view when it has focus.";
      return seen.arrivals().stream()
          .map(arrival -> Items.of(PASS, arrival.element(), "2.4.11", check, message, Map.of()))
          .toList();
    }
    List<Item> items = new ArrayList<>();
    for (FocusSightings.Cover cover : seen.covers()) {
      String key = cover.backward() ? "Shift+Tab" : "Tab";
      String message =
          "When %s brings focus to this element, all of it lies under %s, which is opaque and has position: %s."
              .formatted(key, cover.layer(), cover.position());
      Map<String, Object> facts =
          new TreeMap<>(
              Map.of(
                  "key",
                  key,
                  "cover",
                  cover.layer(),
                  "position",
                  cover.position(),
                  "scrolled",
                  cover.scrolled()));
      if (cover.panel() != null) {
        // A crop is taken at another scroll position, where it may show only the backdrop.
        facts.putAll(Map.of("cover", cover.panel(), "crop", false));
        String question =
            ("When %s brings focus to this element, it lies under a panel whose backdrop only dims"
                    + " the rest of the page. Check whether Escape or scrolling uncovers it while"
                    + " it keeps focus.")
                .formatted(key);
        items.add(Items.of(CANDIDATE, cover.element(), "2.4.11", check, question, facts));
        continue;
      }
      items.add(
          cover.position().equals("absolute")
              ? Items.of(
                  CANDIDATE,
                  cover.element(),
                  "2.4.11",
                  check,
                  message + " Check whether Escape or scrolling uncovers it while it keeps focus.",
                  facts)
              : Items.of(VIOLATION, cover.element(), "2.4.11", check, message, facts));
    }
    return items;
  }
}
