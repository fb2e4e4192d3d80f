package org.curbcut.probes.tool;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState;

/** Runs a tool that only reads in a state of the page that a probe has reached. */
final class StateView {
  /** A tooltip waits longer before it shows than a dialog or a menu does. */
  private static final Duration HOVER_DELAY = Duration.ofMillis(1200);

  private StateView() {}

  /**
   * Brings a new load into the state, and reads it. The result has no scope, since the judge's own
   * tab is not in that state: the element can be cited by its note.
   */
  static Observation read(Tab tab, PageState state, Tool tool, ToolArguments arguments) {
    enter(tab, state);
    Element subject = arguments.matches(tab, 1).get(0);
    Observation seen = tool.body().apply(tab, arguments);
    Item note =
        Notes.of(
            new Element(arguments.text("selector"), subject.html(), subject.thirdParty()),
            "target",
            "This is the element that was read.",
            Map.of());
    return new Observation(
        state.describe() + ": " + seen.summary(),
        Stream.concat(Stream.of(note), seen.items().stream())
            .map(item -> item.seenIn(state))
            .toList(),
        seen.text(),
        List.of(),
        seen.images(),
        seen.gap());
  }

  private static void enter(Tab tab, PageState state) {
    if (state.variant() == PageState.Variant.NARROW) {
      tab.resize(PageState.NARROW_WIDTH, tab.display().height());
    }
    tab.settle();
    for (PageState.Step step : state.steps()) {
      if (tab.find(step.selector(), 1).isEmpty() || !take(tab, step)) {
        throw new ToolRefusal(
            "The element shows only in this state: %s. The state could not be reached again, so judge by the evidence that you have."
                .formatted(state.describe()));
      }
      tab.pause(step.action() == PageState.Action.HOVER ? HOVER_DELAY : ActingTools.REACTION);
      tab.settle();
    }
  }

  private static boolean take(Tab tab, PageState.Step step) {
    String selector = step.selector();
    return switch (step.action()) {
      case CLICK -> tab.input().click(selector);
      case HOVER -> tab.input().hover(selector);
      case SCROLL -> {
        tab.input().press("End");
        yield true;
      }
      case TYPE, SUBMIT -> {
        boolean focused = tab.input().focus(selector);
        tab.input().type(PageState.TYPED);
        if (step.action() == PageState.Action.SUBMIT) {
          tab.input().press("Enter");
          tab.input().press("Tab");
        }
        yield focused;
      }
      case FOCUS -> tab.input().focus(selector);
      case SELECT -> tab.callAt(selector, ActingTools.CHANGES, "choose").asBoolean();
    };
  }
}
