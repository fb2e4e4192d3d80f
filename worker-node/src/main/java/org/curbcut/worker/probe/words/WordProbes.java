package org.curbcut.worker.probe.words;

import java.util.List;
import org.curbcut.worker.probe.Probe;

/** The probes of wording and language. */
public final class WordProbes {
  private WordProbes() {}

  public static List<Probe> all() {
    return List.of();
  }
}
