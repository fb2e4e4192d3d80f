package org.curbcut.core.label;

import java.util.List;
import java.util.Map;

/** The labels of a run, as stored. */
public record Labels(List<Entry> entries) {
  /**
   * One labelled page and criterion.
   *
   * @param page the page's id in the manifest
   * @param columns the label file's other columns
   */
  public record Entry(
      String page, String criterion, boolean violated, Map<String, String> columns) {}
}
