package org.curbcut.probes.record;

/** What is known of one page. */
public interface PageRecord {
  Load load();

  /** A part that the probe has named among those that it reads. */
  <T extends Record> T part(Class<T> type);
}
