package org.curbcut.repair.source;

import java.util.Comparator;
import java.util.List;

/** Text to stand in place of a range of the source. */
record Splice(int from, int to, String text) {
  static Splice at(int place, String text) {
    return new Splice(place, place, text);
  }

  /** Insertions at one place keep their order. Of ranges that overlap, the first is replaced. */
  static String apply(String source, List<Splice> splices) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (Splice splice :
        splices.stream()
            .sorted(Comparator.comparingInt(Splice::from).thenComparingInt(Splice::to))
            .toList()) {
      if (splice.from >= done) {
        out.append(source, done, splice.from).append(splice.text);
        done = splice.to;
      }
    }
    return out.append(source, done, source.length()).toString();
  }
}
