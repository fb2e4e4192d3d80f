package org.curbcut.worker.probe.keyboard;

import org.curbcut.core.evidence.Observation;
import org.curbcut.worker.browser.Tab;
import org.curbcut.worker.probe.Probe;

/** 2.1.2: wherever a keyboard can put focus, a keyboard can take it away again. */
final class FocusTrapProbe implements Probe {
  @Override
  public String name() {
    return "probe_focus_traps";
  }

  @Override
  public String description() {
    return "Walks the page, and the dialogs that its buttons open, with Tab and Shift+Tab. Where"
        + " focus loops, tries Escape, arrows, the loop's controls and the keys that the"
        + " page names.";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Observation run(Tab tab) {
    return new TrapSearch(new Driver(tab)).run();
  }
}
