package org.curbcut.probes.rule.words;

import static java.util.stream.Collectors.joining;

import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;

/** Reads what a judge is given. */
final class Questions {
  private Questions() {}

  /** The facts of a check's questions as JSON, with single quotes around the page's words. */
  static String factsOf(Outcome outcome, String check) {
    return outcome.observation().items(Item.Kind.CANDIDATE).stream()
        .filter(item -> item.check().equals(check))
        .map(item -> Json.compact(item.facts()).replace("\\\"", "'"))
        .collect(joining("\n"));
  }
}
