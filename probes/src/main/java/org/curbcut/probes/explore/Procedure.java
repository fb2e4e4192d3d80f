package org.curbcut.probes.explore;

import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Tab;

/**
 * Records one part of a page. One instance serves many threads, so it keeps no state in fields. If
 * the browser is lost, it is run again from the start.
 */
public interface Procedure<T extends Record> {
  Class<T> part();

  /** The parts that it reads through {@link ExploredPage#part}. They are explored before it. */
  default List<Class<? extends Record>> needs() {
    return List.of();
  }

  /**
   * Looks at the untouched page. An answer spares the page all acting, and perhaps a load: this is
   * the place to say that there is nothing to try.
   */
  default Optional<T> glance(Tab resting) {
    return Optional.empty();
  }

  /**
   * The part for a revealed state or a variant in which this procedure is not to be run. Where it
   * is run, it takes its elements from {@code curbcut.subjects}.
   */
  default Optional<T> skip(ExploredPage page) {
    return Optional.empty();
  }

  /** May leave the page in any state. */
  T explore(ExploredPage page);
}
