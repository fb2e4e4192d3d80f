package org.curbcut.probes.explore.control;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.record.control.Control;
import org.curbcut.probes.record.control.Controls;

/** Reads the controls of the page at rest. */
public final class ControlReader implements Procedure<Controls> {
  static final Script SCRIPT = Script.of(ControlReader.class, "explore/control/controls");

  @Override
  public Class<Controls> part() {
    return Controls.class;
  }

  @Override
  public Optional<Controls> glance(Tab resting) {
    return Optional.of(read(resting));
  }

  @Override
  public Controls explore(ExploredPage page) {
    return read(page.resting());
  }

  private static Controls read(Tab resting) {
    List<Control> controls =
        resting.callEverywhere(SCRIPT, "controls", resting.listeners()).stream()
            .map(found -> Json.MAPPER.convertValue(found, Control.class))
            .toList();
    Map<String, String> frames = new TreeMap<>();
    if (controls.stream().anyMatch(Control::frame)) {
      resting
          .callEverywhere(SCRIPT, "content")
          .forEach(frame -> frames.put(frame.path("owner").asText(), frame.path("text").asText()));
    }
    return new Controls(
        controls, resting.accessibility(controls.stream().map(Control::selector).toList()), frames);
  }
}
