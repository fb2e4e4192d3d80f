package org.curbcut.probes.rule.focus;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** One walk through the page with Tab, and all that can be seen on the way. */
final class FocusProbe implements ActingProbe {
  static final Script SCRIPT = Script.of(FocusProbe.class, "rule/focus/index");

  private static final Script GLANCE = Script.of(FocusProbe.class, "rule/focus/glance");
  private static final String PRELUDE =
      Script.standalone(FocusProbe.class, "timers")
          + ";"
          + Script.standalone(FocusProbe.class, "announce");
  private static final String SUBJECT = "the stops of a walk with the Tab key";

  @Override
  public String name() {
    return "probe_focus";
  }

  @Override
  public String description() {
    return "Tabs through the page. Reports stops whose focus is unseen, faint or covered, that"
        + " change the context, or that come out of order; and where focus goes as dialogs and"
        + " menus open and close.";
  }

  @Override
  public String prelude() {
    return PRELUDE;
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    return resting.callEverywhere(GLANCE, "hasStops").stream().anyMatch(JsonNode::asBoolean)
        ? Optional.empty()
        : Optional.of(Items.observe(resting, SUBJECT, List.of()));
  }

  @Override
  public Observation run(Tab tab) {
    Stage.freeze(tab);
    Indicators indicators = new Indicators(tab);
    Tour tour = new Tour(tab, indicators);
    boolean whole = tour.walk();
    List<Item> items = new ArrayList<>(indicators.items());
    for (String part : List.of("walkBack", "walked", "judgeOrder")) {
      items.addAll(Items.of(tab.callEverywhere(SCRIPT, part)));
    }
    items.addAll(new Dialogs(tab).tryAll());
    Observation seen = Items.observe(tab, SUBJECT, items).withTabPresses(tour.tabPresses());
    return whole
        ? seen
        : seen.withGap("Tab could not be brought to every control, so some were not inspected.");
  }
}
