package org.curbcut.report;

import java.util.List;
import java.util.function.Function;
import org.curbcut.report.text.ReportText;

/**
 * The start of a list.
 *
 * @param cut says how many entries are left out; empty if none is
 */
record TruncatedList<T>(List<T> shown, String cut) {

  /** Applies {@code view} only to the entries that are shown, as it may embed their images. */
  static <S, T> TruncatedList<T> of(List<S> all, int most, String noun, Function<S, T> view) {
    List<T> shown = all.stream().limit(most).map(view).toList();
    return new TruncatedList<>(
        shown, all.size() > most ? ReportText.count(all.size() - most, "more " + noun) : "");
  }
}
