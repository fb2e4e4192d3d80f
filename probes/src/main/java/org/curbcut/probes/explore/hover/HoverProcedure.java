package org.curbcut.probes.explore.hover;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Modal;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.explore.input.InputPage;
import org.curbcut.probes.record.hover.Popups;

/** Hovers over and focuses one of each kind of element that may reveal something. */
public final class HoverProcedure implements Procedure<Popups> {
  private static final Script TRIGGERS = Script.of(HoverProcedure.class, "explore/hover/triggers");
  private static final int MAX_TRIALS = 60;
  private static final int MAX_CLOSERS = 3;

  @Override
  public Class<Popups> part() {
    return Popups.class;
  }

  /** A page that opens with a modal dialog is explored again once that is closed. */
  @Override
  public Optional<Popups> glance(Tab resting) {
    InputPage.shareListeners(resting);
    return Modal.open(resting).isEmpty()
            && resting.callEverywhere(TRIGGERS, "hasTriggers").stream()
                .anyMatch(JsonNode::asBoolean)
        ? Optional.empty()
        : Optional.of(new Popups(List.of(), 0, 0, false));
  }

  @Override
  public Popups explore(ExploredPage page) {
    Tab tab = page.restored();
    boolean blocked = !closeOverlay(tab);
    List<PopupTrial.Trigger> triggers =
        Slices.everywhere(tab, PopupTrial.Trigger.class, PopupTrial.SCRIPT, "listTriggers");
    int tried = Math.min(triggers.size(), MAX_TRIALS);
    List<Popups.Trial> trials =
        triggers.subList(0, tried).stream()
            .map(trigger -> new PopupTrial(tab, trigger).run())
            .filter(trial -> trial.outOfReach() || trial.popup() != null)
            .toList();
    tab.callEverywhere(PopupTrial.SCRIPT, "endTrials");
    return new Popups(trials, tried, triggers.size(), blocked);
  }

  /** Says whether the page is then free. */
  private static boolean closeOverlay(Tab tab) {
    // After a key, focus that a script gives counts as :focus-visible.
    tab.press("Escape");
    for (int attempt = 0; tab.call(PopupTrial.SCRIPT, "isBlocked").asBoolean(); attempt++) {
      if (attempt == MAX_CLOSERS
          || !tab.call(PopupTrial.SCRIPT, "focusCloser", attempt).asBoolean()) {
        return false;
      }
      tab.press("Enter");
    }
    return true;
  }
}
