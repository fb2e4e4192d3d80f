package org.curbcut.probes.rule.form;

import java.util.List;
import org.curbcut.probes.rule.Probe;

/** The probes of forms and their messages. */
public final class FormProbes {
  private FormProbes() {}

  public static List<Probe> all() {
    return List.of(new FormProbe());
  }
}
