package org.curbcut.probes.rule.hover;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Modal;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** Content that appears on hover or focus (1.4.13). */
final class PopupProbe implements ActingProbe {
  static final Script SCRIPT = Script.of(PopupProbe.class, "rule/hover/hover");

  private static final Script GLANCE = Script.of(PopupProbe.class, "rule/hover/triggers");
  private static final String CLOCK = Script.standalone(PopupProbe.class, "hover-clock");
  private static final Pattern EVENTS = Pattern.compile("(mouse|pointer|focus).*");
  private static final String SUBJECT = "content that appears on hover or focus";
  private static final int MAX_TRIALS = 60;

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
  public String prelude() {
    return CLOCK;
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    List<JsonNode> frames = resting.callEverywhere(GLANCE, "hasTriggers", listeners(resting));
    return frames.stream().anyMatch(JsonNode::asBoolean)
        ? Optional.empty()
        : Optional.of(Items.observe(resting, SUBJECT, List.of()));
  }

  @Override
  public Observation run(Tab tab) {
    tab.devTools("Animation.setPlaybackRate", Map.of("playbackRate", 0));
    // This presses a key, after which focus that a script gives counts as :focus-visible.
    tab.press("Escape");
    boolean free = Modal.open(tab).isEmpty();
    List<JsonNode> triggers = tab.callEverywhere(SCRIPT, "listTriggers", listeners(tab));
    List<Item> items = new ArrayList<>();
    for (JsonNode trigger : triggers.subList(0, Math.min(triggers.size(), MAX_TRIALS))) {
      items.addAll(
          new PopupTrial(tab, Json.MAPPER.convertValue(trigger, PopupTrial.Trigger.class)).run());
    }
    Observation seen = Items.observe(tab, SUBJECT, items);
    if (!free) {
      return seen.withGap("A dialog that would not close kept the pointer from the page.");
    }
    return triggers.size() <= MAX_TRIALS
        ? seen
        : seen.withGap(
            "Only %d of %d kinds of element that may reveal content were tried."
                .formatted(MAX_TRIALS, triggers.size()));
  }

  private static List<Listener> listeners(Tab tab) {
    return tab.listeners().stream().filter(l -> EVENTS.matcher(l.type()).matches()).toList();
  }
}
