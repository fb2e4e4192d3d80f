package org.curbcut.probes.rule.time;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** Runs the page's clock forward, to see what sounds, moves, flashes or expires by itself. */
final class ClockProbe implements ActingProbe {
  static final Script SCRIPT = Script.of(ClockProbe.class, "rule/time/index");
  private static final String PRELUDE =
      Script.standalone(ClockProbe.class, "clock")
          + ";"
          + Script.standalone(ClockProbe.class, "players");
  private static final String SUBJECT = "sound, movement, flashes and time limits";

  @Override
  public String name() {
    return "probe_clock";
  }

  @Override
  public String description() {
    return "Runs the page's clock forward by 20 hours. Reports sound and movement that start by"
        + " themselves, flashes, and time limits, and tries the controls that should stop them.";
  }

  @Override
  public String prelude() {
    return PRELUDE;
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    return any(resting.callEverywhere(SCRIPT, "mayChange"))
        ? Optional.empty()
        : Optional.of(observe(resting, resting.callEverywhere(SCRIPT, "declared", lacks(resting))));
  }

  @Override
  public Observation run(Tab tab) {
    boolean incomplete = lacks(tab);
    List<JsonNode> items = new ArrayList<>(tab.callEverywhere(SCRIPT, "declared", incomplete));
    start(tab);
    watch(tab, "watchOpening");
    items.addAll(tab.callEverywhere(SCRIPT, "soundAndMotion", incomplete));
    // A control that was tried may have started or stopped a time limit.
    boolean disturbed = any(tab.callEverywhere(SCRIPT, "wasOperated"));
    if (!disturbed) {
      items.addAll(tab.callEverywhere(SCRIPT, "timeLimits"));
    }
    watch(tab, "watchButtons");
    items.addAll(tab.callEverywhere(SCRIPT, "flashing"));
    if (disturbed) {
      tab.reload();
      start(tab);
      items.addAll(tab.callEverywhere(SCRIPT, "timeLimits"));
    }
    return observe(tab, items);
  }

  /** Lets the page build itself, which may take both timers and requests. */
  private static void start(Tab tab) {
    if (any(tab.callEverywhere(SCRIPT, "begin"))) {
      tab.settle();
    }
  }

  /** Calls a function that stops whenever something flickers, and films that before it goes on. */
  private static void watch(Tab tab, String function) {
    for (Frame frame : tab.frames()) {
      while (frame.call(SCRIPT, function).asBoolean()) {
        boolean more = true;
        while (more) {
          String shot = Base64.getEncoder().encodeToString(tab.camera().png());
          more = frame.call(SCRIPT, "takeShot", shot).asBoolean();
        }
      }
    }
  }

  private static boolean lacks(Tab tab) {
    return tab.missingFiles().containsKey("script");
  }

  private static boolean any(List<JsonNode> answers) {
    return answers.stream().anyMatch(JsonNode::asBoolean);
  }

  private static Observation observe(Tab tab, List<JsonNode> items) {
    return Items.observe(tab, SUBJECT, Items.of(items));
  }
}
