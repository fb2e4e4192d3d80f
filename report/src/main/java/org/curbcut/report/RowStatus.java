package org.curbcut.report;

import java.util.Locale;
import org.curbcut.core.row.Result;

/**
 * How the report shows where a row stands. Each has a mark and a word, so colour is never alone.
 */
enum RowStatus {
  VIOLATED("Violated", "✕"),
  UNDETERMINED("Undetermined", "?"),
  ERROR("Error", "!"),
  PENDING("Not run", "…"),
  PASSED("No violation found", "✓");

  final String word;
  final String mark;

  RowStatus(String word, String mark) {
    this.word = word;
    this.mark = mark;
  }

  static RowStatus of(Result result) {
    return switch (result) {
      case TRUE -> VIOLATED;
      case FALSE -> PASSED;
      case UNDETERMINED -> UNDETERMINED;
      case ERROR -> ERROR;
    };
  }

  /** Its CSS class, and the id of its section. */
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
