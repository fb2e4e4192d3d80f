package org.curbcut.report;

import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * A row that a run asks for, whether or not it has run.
 *
 * @param label whether the label file calls it violated; null without labels
 */
record AskedRow(
    String id,
    Manifest.Page page,
    Criterion criterion,
    Condition condition,
    @Nullable Boolean label) {

  /** The path of its trace, from the output folder. */
  String traceFile() {
    return "traces/" + criterion.id() + "-" + id + ".json";
  }
}
