package org.curbcut.probes.rule.focus;

import java.util.ArrayList;
import java.util.List;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.keyboard.ButtonPresses;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.RecordProbe;

/** 2.4.3: focus follows the dialogs and menus that buttons open. */
final class PanelProbe implements RecordProbe {
  @Override
  public String name() {
    return "probe_focus_panels";
  }

  @Override
  public String description() {
    return "Presses Enter on each kind of button, and reports where focus goes as dialogs and menus"
        + " open and close.";
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.CONTROL).in(Variant.NARROW);
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(ButtonPresses.class);
  }

  @Override
  public Observation decide(PageRecord page) {
    ButtonPresses buttons = page.part(ButtonPresses.class);
    List<Item> items = new ArrayList<>();
    for (ButtonPresses.Opened opened : buttons.opened()) {
      if (opened.focus() != null) {
        // The items are about the opener, so they are seen before the last step.
        PageState state =
            new PageState(
                page.state().variant(), opened.steps().subList(0, opened.steps().size() - 1));
        PanelRule.check(opened.focus())
            .forEach(item -> items.add(state.steps().isEmpty() ? item : item.seenIn(state)));
      }
    }
    Observation seen = Items.observe(page.load(), "the dialogs and menus that buttons open", items);
    return buttons.unpressed() == 0
        ? seen
        : seen.withGap("Only the first %d buttons were pressed.".formatted(buttons.pressed()));
  }
}
