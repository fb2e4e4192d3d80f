package org.curbcut.probes.rule.keyboard;

import org.curbcut.core.Resources;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AriaWidgetsTest {
  @ParameterizedTest
  @ValueSource(strings = {"probe_keyboard", "probe_focus_traps"})
  void correctWidgetsRaiseNoAlarm(String probe) {
    Outcome.of(probe, Resources.text(AriaWidgetsTest.class, "widgets.html")).isClean();
  }
}
