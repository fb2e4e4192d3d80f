package org.curbcut.worker.probe.form;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of forms and their messages. */
public final class FormProbes {
  private FormProbes() {}

  public static List<Probe> all() {
    return List.of(new FormProbe());
  }
}
