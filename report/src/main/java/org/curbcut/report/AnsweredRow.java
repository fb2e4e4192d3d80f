package org.curbcut.report;

import org.curbcut.core.row.Row;
import org.curbcut.core.row.Verdict;

/** A question with the revision of its row that stands. */
record AnsweredRow(AskedRow question, Row row) {

  Verdict verdict() {
    return row.verdict();
  }
}
