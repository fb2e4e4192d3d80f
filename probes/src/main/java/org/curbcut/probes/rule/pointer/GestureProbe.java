package org.curbcut.probes.rule.pointer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** 2.5.1, 2.5.2 and 2.5.7: a plain click is enough for everything, and can be called off. */
final class GestureProbe implements ActingProbe {
  private static final String SUBJECT = "things that answer a press, a swipe, a pinch or a drag";
  private static final Pattern EVENT =
      Pattern.compile("(mouse|pointer)down|touchstart|drag.*|drop|(swipe|pan|pinch|gesture).*");
  private static final int MAX_SURFACES = 12;

  @Override
  public String name() {
    return "probe_gestures";
  }

  @Override
  public String description() {
    return "Presses controls and lets go elsewhere, to find what acts on the press. Swipes, pinches"
        + " and drags what listens for that, and looks for clicks with the same effect.";
  }

  @Override
  public String prelude() {
    return Rig.PRELUDE;
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    if (!Rig.hears(resting, EVENT) && resting.find("input[type=range]", 1).isEmpty()) {
      return Optional.of(Items.observe(resting, SUBJECT, List.of()));
    }
    Rig rig = Rig.looking(resting);
    return rig.everywhere("pressables").isEmpty() && rig.everywhere("surfaces", List.of()).isEmpty()
        ? Optional.of(Items.observe(resting, SUBJECT, Items.of(rig.everywhere("dropZones"))))
        : Optional.empty();
  }

  @Override
  public Observation run(Tab tab) {
    Rig rig = Rig.acting(tab);
    List<Item> items = new ArrayList<>(Items.of(rig.everywhere("dropZones")));
    List<String> tracking = new ArrayList<>();
    boolean changed = false;
    int untried = 0;
    for (JsonNode frame : rig.everywhere("pressAll")) {
      frame.path("items").forEach(item -> items.add(Items.of(item)));
      frame.path("tracking").forEach(name -> tracking.add(name.asText()));
      changed |= frame.path("changed").asBoolean();
      untried += frame.path("untried").asInt();
    }
    if (changed) {
      rig.reset();
    }
    List<JsonNode> surfaces = rig.everywhere("surfaces", tracking);
    int tried = Math.min(surfaces.size(), MAX_SURFACES);
    for (int i = 0; i < tried; i++) {
      var surface = Json.MAPPER.convertValue(surfaces.get(i), SurfaceTrial.Surface.class);
      items.addAll(new SurfaceTrial(rig, surface).run());
    }
    untried += surfaces.size() - tried;
    Observation seen = Items.observe(tab, SUBJECT, items);
    return untried == 0
        ? seen
        : seen.withGap("Kinds of element that were not pressed or dragged: %d.".formatted(untried));
  }
}
