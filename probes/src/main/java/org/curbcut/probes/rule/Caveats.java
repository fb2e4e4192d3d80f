package org.curbcut.probes.rule;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.curbcut.browser.Incident;
import org.curbcut.browser.Untested;
import org.curbcut.core.Texts;
import org.curbcut.core.evidence.Observation;

/** Tells the reader of an observation how the page differed from what a visitor would get. */
public final class Caveats {
  /** How the gap of a page that lacks a file begins. */
  public static final String UNSTORED =
      "The page asked for a file that was not stored with it. Name its folder with --root to store"
          + " all of that.";

  private static final int MAX_INCIDENTS = 3;
  private static final int MAX_PATH = 120;

  private Caveats() {}

  /** The observation, with what was held back and what did not load added to its summary. */
  public static Observation add(
      Observation seen, List<Incident> incidents, Map<String, Integer> missingFiles) {
    List<String> sentences = new ArrayList<>(List.of(seen.summary()));
    incidents.stream().distinct().limit(MAX_INCIDENTS).forEach(i -> sentences.add(i.describe()));
    if (!missingFiles.isEmpty()) {
      sentences.add(
          missingFiles.entrySet().stream()
              .map(kind -> kind.getValue() + " " + kind.getKey() + (kind.getValue() > 1 ? "s" : ""))
              .collect(
                  Collectors.joining(
                      ", ", "Not loaded, being unsaved or outside the site: ", ".")));
    }
    return seen.withSummary(String.join(" ", sentences));
  }

  /** The observation, with what stays untested on a live site added to its summary. */
  public static Observation untested(Observation seen, List<Untested> requests) {
    return seen.withSummary(
        seen.summary()
            + sentence(
                "Held back, so what follows the server's answer is untested",
                requests.stream().filter(r -> r.trouble() == null).map(Untested::request).toList())
            + sentence(
                "Allowed but not usefully answered, so what follows is untested",
                requests.stream()
                    .filter(r -> r.trouble() != null)
                    .map(r -> r.request() + " (" + r.trouble() + ")")
                    .toList()));
  }

  /** The observation, with a gap if the page has asked for any of these files. */
  public static Observation unstored(Observation seen, Collection<String> paths) {
    if (paths.isEmpty()) {
      return seen;
    }
    String gap = UNSTORED + " It asked for " + Texts.cut(Collections.min(paths), MAX_PATH) + ".";
    return seen.withGap(seen.gap() == null ? gap : seen.gap() + " " + gap);
  }

  private static String sentence(String opening, List<String> requests) {
    int more = requests.size() - MAX_INCIDENTS;
    return requests.isEmpty()
        ? ""
        : " %s: %s%s."
            .formatted(
                opening,
                requests.stream().limit(MAX_INCIDENTS).collect(joining(", ")),
                more > 0 ? " and " + more + " more" : "");
  }
}
