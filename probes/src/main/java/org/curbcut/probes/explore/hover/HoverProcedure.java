package org.curbcut.probes.explore.hover;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.FrameCalls;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.explore.input.InputPage;
import org.curbcut.probes.record.hover.Popups;

/** Hovers over and focuses one of each kind of element that may reveal something. */
public final class HoverProcedure implements Procedure<Popups> {
  private static final Script TRIGGERS =
      Script.of(HoverProcedure.class, "explore/hover/triggers").acrossStates();
  private static final int MAX_TRIALS = 60;
  private static final int MAX_CLOSERS = 3;
  private static final int MAX_RELOADS = 3;

  @Override
  public Class<Popups> part() {
    return Popups.class;
  }

  @Override
  public Optional<Popups> glance(Tab resting) {
    InputPage.shareListeners(resting);
    return FrameCalls.anywhere(resting, TRIGGERS, "hasTriggers")
        ? Optional.empty()
        : Optional.of(Popups.NONE);
  }

  @Override
  public Popups explore(ExploredPage page) {
    boolean resting = page.state().equals(PageState.RESTING);
    if (resting && page.load().modal() != null) {
      // A page that opens with a modal dialog is explored again once that is closed.
      return Popups.NONE;
    }
    Tab tab = page.restored();
    boolean blocked = resting && !closeOverlay(tab);
    Deque<PopupTrial.Trigger> waiting =
        new ArrayDeque<>(
            Slices.everywhere(tab, PopupTrial.Trigger.class, PopupTrial.SCRIPT, "listTriggers"));
    int kinds = waiting.size();
    // What is open only while the pointer rests on it would close during a trial.
    boolean fleeting =
        page.state().steps().stream().anyMatch(step -> step.action() == PageState.Action.HOVER);
    List<Popups.Trial> trials = new ArrayList<>();
    List<Element> canvases = new ArrayList<>();
    int tried = 0;
    int reloads = 0;
    while (!fleeting && tried < MAX_TRIALS && !waiting.isEmpty()) {
      PopupTrial.Trigger trigger = waiting.remove();
      String name = trigger.element().selector();
      if (!resting && !tab.callAt(name, PopupTrial.SCRIPT, "isShown").asBoolean()) {
        if (++reloads > MAX_RELOADS) {
          break;
        }
        tab = page.fresh();
        tab.callEverywhere(PopupTrial.SCRIPT, "resumeTrials");
      }
      Popups.Trial trial = new PopupTrial(tab, trigger).run();
      // The others of a kind wait behind all the first ones, and one out of reach tells nothing.
      if (trial.popup() != null || (trial.outOfReach() && tried < kinds)) {
        trials.add(trial);
      } else if (trigger.canvas()) {
        canvases.add(trigger.element());
      }
      if (trial.popup() != null) {
        trigger
            .alike()
            .forEach(
                one -> waiting.add(new PopupTrial.Trigger(one, trigger.by(), false, List.of())));
      }
      tried++;
    }
    if (kinds > 0) {
      tab.callEverywhere(PopupTrial.SCRIPT, "endTrials");
    }
    return new Popups(trials, canvases, Math.min(tried, kinds), kinds, blocked);
  }

  /** Says whether the page is then free. */
  private static boolean closeOverlay(Tab tab) {
    // After a key, focus that a script gives counts as :focus-visible.
    tab.input().press("Escape");
    for (int attempt = 0; tab.call(PopupTrial.SCRIPT, "isBlocked").asBoolean(); attempt++) {
      if (attempt == MAX_CLOSERS
          || !tab.call(PopupTrial.SCRIPT, "focusCloser", attempt).asBoolean()) {
        return false;
      }
      tab.input().press("Enter");
    }
    return true;
  }
}
