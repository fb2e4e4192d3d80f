package org.curbcut.probes.rule;

import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;

/**
 * A whole procedure that takes no arguments. Its output is stored, and shared by every task about
 * the same page. One instance serves many threads, so it keeps no state in fields.
 */
public interface Probe {
  /** The tool name, in snake case. */
  String name();

  /** What it does and reports, in a sentence or two for a model. */
  String description();

  /** Raise it with every change that can alter the output, or stored evidence will be served. */
  int version();

  /**
   * Looks at the page without touching it, on a load that other probes share. An answer is the
   * probe's output, and spares it a load of its own: this is the place to say that nothing applies.
   */
  default Optional<Observation> glance(Tab resting) {
    return Optional.empty();
  }

  /** Script for the page's own world, to run in each frame before the page's when {@link #run}. */
  default String prelude() {
    return "";
  }

  /**
   * Measures a freshly loaded page, and may leave it in any state. If the browser is lost, it is
   * run again from the start. Violations and candidates that lack a screenshot get one afterwards,
   * of the page as the probe left it.
   */
  Observation run(Tab tab);

  /** Whether it is usually the only probe of a page, so that the load need not wait for others. */
  default boolean standsAlone() {
    return false;
  }
}
