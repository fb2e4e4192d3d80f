package org.curbcut.probes.record;

import org.curbcut.core.evidence.PageState;

/** What is known of one page. */
public interface PageRecord {
  Load load();

  /** The state that was explored. */
  default PageState state() {
    return PageState.RESTING;
  }

  /** A part that the probe has named among those that it reads. */
  <T extends Record> T part(Class<T> type);
}
