package org.curbcut.probes.rule.layout;

import java.util.Map;
import java.util.TreeMap;

/**
 * What a rule makes of one change, before those that are alike are merged.
 *
 * @param sure whether it is a violation rather than a question
 */
record Finding(String check, boolean sure, String message, Map<String, Object> facts) {

  /** A violation that says {@code seen}, or a question that goes on to ask for a judgement. */
  static Finding of(String check, boolean sure, String seen, String question) {
    return new Finding(check, sure, sure ? seen : seen + " Judge " + question + ".", Map.of());
  }

  static Finding violation(String check, String seen) {
    return new Finding(check, true, seen, Map.of());
  }

  Finding withFacts(Map<String, Object> others) {
    return new Finding(check, sure, message, new TreeMap<>(others));
  }
}
