package org.curbcut.judge.verdict;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import org.curbcut.core.row.Result;

/**
 * A verdict from a file, in either of its forms.
 *
 * @param arguments those of {@code submit_verdict}, with any other fields that the judge wrote
 * @param grounded false for a violation in the conformance form, which names no element
 */
public record OutsideVerdict(String id, Result result, ObjectNode arguments, boolean grounded) {

  /**
   * Reads the fields of {@code submit_verdict}, or {@code conformance}, {@code reasoning}, {@code
   * evidenceGap} and {@code confidence}.
   *
   * @throws VerdictRefusal if it cannot be read
   */
  public static OutsideVerdict parse(JsonNode written) throws VerdictRefusal {
    if (!(written instanceof ObjectNode given)) {
      throw new VerdictRefusal("A verdict must be a JSON object.");
    }
    if (!given.path("id").isTextual()) {
      throw new VerdictRefusal("id is required, as a string.");
    }
    JsonNode confidence = given.path("confidence");
    if (given.hasNonNull("confidence")
        && !(confidence.isNumber() && confidence.asDouble() >= 0 && confidence.asDouble() <= 1)) {
      throw new VerdictRefusal("confidence must be a number from 0 to 1.");
    }
    ObjectNode arguments = given.deepCopy().without("id");
    rename(arguments, "reasoning", "summary");
    rename(arguments, "evidenceGap", "evidence_gap");
    boolean byConformance = given.hasNonNull("conformance");
    if (byConformance) {
      translate(arguments);
    }
    SubmittedVerdict submission = SubmittedVerdict.parse(arguments);
    boolean bare =
        byConformance && submission.result() == Result.TRUE && submission.claims().isEmpty();
    if (bare) {
      arguments.putArray("findings").addObject().put("description", submission.summary());
    }
    return new OutsideVerdict(
        given.path("id").asText().strip(), submission.result(), arguments, !bare);
  }

  private static void rename(ObjectNode arguments, String from, String to) {
    if (arguments.has(from) && !arguments.hasNonNull(to)) {
      arguments.set(to, arguments.remove(from));
    }
  }

  private static void translate(ObjectNode arguments) throws VerdictRefusal {
    String term =
        arguments.path("conformance").asText().toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    String result =
        switch (term) {
          case "supports", "notapplicable" -> "false";
          case "partiallysupports", "doesnotsupport" -> "true";
          case "notevaluated" -> "undetermined";
          default ->
              throw new VerdictRefusal(
                  "conformance must be Supports, Partially Supports, Does Not Support, Not"
                      + " Applicable or Not Evaluated.");
        };
    if (arguments.hasNonNull("result")
        && !arguments.path("result").asText().strip().equalsIgnoreCase(result)) {
      throw new VerdictRefusal("result and conformance contradict each other.");
    }
    if (arguments.path("summary").asText("").isBlank()) {
      throw new VerdictRefusal("reasoning is required.");
    }
    arguments.put("result", result);
    if (result.equals("false")) {
      arguments.put("applicable", term.equals("supports"));
    }
  }
}
