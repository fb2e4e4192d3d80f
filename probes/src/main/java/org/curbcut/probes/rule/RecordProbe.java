package org.curbcut.probes.rule;

import java.util.List;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.PageRecord;

/** A probe whose rules read what the explorer has recorded. It never meets a browser. */
public non-sealed interface RecordProbe extends Probe {
  /** The parts of the record that it reads. Only those are explored for it. */
  List<Class<? extends Record>> parts();

  Observation decide(PageRecord page);
}
